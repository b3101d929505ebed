package store
import "os"
type Store struct{}
func (s *Store) Save(p string, b []byte) error { return os.WriteFile(p, b, 0o644) }
