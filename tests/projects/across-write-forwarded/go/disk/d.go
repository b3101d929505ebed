package disk
import ("os";"io";"encoding/json")
type Store interface { Save(p string, b []byte) error }
type disk struct{}
func (d *disk) Save(p string, b []byte) error { return os.WriteFile(p, b, 0o644) }
func New() Store { return &disk{} }
type Opts struct { Out io.Writer; V any }
func Emit(o Opts) error { return json.NewEncoder(o.Out).Encode(o.V) }
type memory struct{ last []byte }
func (m *memory) Save(p string, b []byte) error { m.last = b; return nil }
func Fake() Store { return &memory{} }
func Open() (Store, error) {
	d := newDisk()
	return d, nil
}
func newDisk() *disk { return &disk{} }
