package disk

import "os"

type Store struct{ Path string }

func (s *Store) Put(data []byte) error { return os.WriteFile(s.Path, data, 0o644) }
