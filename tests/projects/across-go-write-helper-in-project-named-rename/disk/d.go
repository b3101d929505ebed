package disk
import "os"
func Put(p string, b []byte) { os.WriteFile(p, b, 0o600) }
