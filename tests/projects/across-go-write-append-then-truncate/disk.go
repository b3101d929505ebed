package app
import "os"
func put(p string, b []byte) error {
	f, err := os.OpenFile(p, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil { return err }
	defer f.Close()
	if err := f.Truncate(0); err != nil { return err }
	_, err = f.Write(b)
	return err
}
