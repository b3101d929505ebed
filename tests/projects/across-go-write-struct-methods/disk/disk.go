package disk
import "os"
type File struct{ path string }
func New(path string) *File { return &File{path: path} }
func (f *File) Put(data []byte) error { return os.WriteFile(f.path, data, 0o600) }
func (f *File) Add(data []byte) error {
	out, err := os.OpenFile(f.path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer out.Close()
	_, err = out.Write(data)
	return err
}
