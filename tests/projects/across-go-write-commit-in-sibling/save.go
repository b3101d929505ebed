package app
import ("encoding/json"; "os")
func (s *Store) Save(v any) error {
	b, _ := json.Marshal(v)
	if err := os.WriteFile(s.nextPath(), b, 0o644); err != nil { return err }
	return s.commit()
}
