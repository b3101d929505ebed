package app
import ("encoding/json"; "os")
func Save(p string, s any) (err error) {
	next := p + ".new"
	defer commit(next, p, &err)
	b, _ := json.Marshal(s)
	return os.WriteFile(next, b, 0o644)
}
