package disk
import "os"
type Options struct{ Atomic bool; Perm os.FileMode }
func Put(p string, b []byte, o Options) error {
	if !o.Atomic {
		return os.WriteFile(p, b, o.Perm)
	}
	if err := os.WriteFile(p+".tmp", b, o.Perm); err != nil { return err }
	return os.Rename(p+".tmp", p)
}
func Defaults() Options { return Options{Atomic: true, Perm: 0o644} }
