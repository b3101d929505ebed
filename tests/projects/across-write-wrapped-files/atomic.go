package app

import (
	"encoding/json"
	"os"
)

type Atomic struct {
	file *os.File
	path string
}

func NewAtomic(path string) *Atomic {
	file, _ := os.Create(path + ".new")
	return &Atomic{file: file, path: path}
}

func (a *Atomic) Write(bytes []byte) (int, error) { return a.file.Write(bytes) }

func (a *Atomic) Commit() error { return os.Rename(a.file.Name(), a.path) }

func SaveAtomically(path string, state any) error {
	out := NewAtomic(path)
	json.NewEncoder(out).Encode(state)
	return out.Commit()
}
