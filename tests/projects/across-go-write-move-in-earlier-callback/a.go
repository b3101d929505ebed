package x
import ("encoding/json"; "os")
func Save(v any, p, kept string) error {
	b, _ := json.Marshal(v)
	withLock(func() { mv(p, kept) })
	return os.WriteFile(p, b, 0644) // SITE
}
