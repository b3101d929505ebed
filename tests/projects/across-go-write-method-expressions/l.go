package x
import "os"
type Local struct{ p string }
func (s Local) PutOpt(b []byte, o ...int) { os.WriteFile(s.p, b, 0644) }
