package main

import (
	"encoding/json"
	"os"
)

type Store struct{ name string }

func (s *Store) Name() string { return s.name }

func (s *Store) Save(path string) error {
	out, _ := os.Create(path + ".next")
	json.NewEncoder(out).Encode(s)
	return os.Rename(out.Name(), path)
}

