package app
import "os"
type Store struct{ path string }
func (s *Store) nextPath() string { return s.path + ".new" }
func (s *Store) commit() error { return os.Rename(s.nextPath(), s.path) }
