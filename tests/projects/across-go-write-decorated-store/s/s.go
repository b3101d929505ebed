package s
import "os"
type Store interface { Save(p string, b []byte) error }
type disk struct{}
func (disk) Save(p string, b []byte) error { return os.WriteFile(p, b, 0o644) }
type safe struct{ inner Store }
func (s safe) Save(p string, b []byte) error { s.inner.Save(p+".tmp", b); return os.Rename(p+".tmp", p) }
func newDisk() Store { return disk{} }
func Open() Store {
	s := newDisk()
	s = safe{inner: s}
	return s
}
func Plain() (Store, error) {
	s, err := open()
	return s, err
}
func open() (*disk, error) { return new(disk), nil }
