package output
import "os"
type Options struct {
	Path string
	Body []byte
	Note []byte
}
func Write(o Options) error { return os.WriteFile(o.Path, o.Body, 0o644) }
