package m
import "os"
func put(p string, b []byte, flag int) {
	f, _ := os.OpenFile(p, os.O_WRONLY|os.O_CREATE|flag, 0o600)
	f.Write(b)
}
