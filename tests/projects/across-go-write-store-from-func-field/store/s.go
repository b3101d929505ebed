package store
import "os"
type Store struct{ f string }
func (s *Store) Put(b []byte) error { return os.WriteFile(s.f, b, 0o600) }
type Factory struct{ Store func() (*Store, error) }
