package kit

import "os"

type Store struct{}

func (s *Store) Put(path string, body []byte) { os.WriteFile(path, body, 0o644) }

var Named = map[string]*Store{}
var All []*Store
