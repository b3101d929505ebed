package disk
import "os"
type Store struct{ p string }
func (s Store) Put(b []byte) { os.WriteFile(s.p, b, 0644) }
func (s Store) PutAll(b ...[]byte) { os.WriteFile(s.p, b[0], 0644) }
func (s Store) PutOpt(b []byte, o ...int) { os.WriteFile(s.p, b, 0644) }
