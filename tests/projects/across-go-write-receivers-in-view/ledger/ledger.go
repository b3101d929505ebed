package ledger

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
)

type Raw []byte

type Book struct{ Path string }

var File, Work string

func init() {
	File = filepath.Join(os.Getenv("HOME"), "day.json")
	Work = os.TempDir()
}

func All() []*Book { return nil }

func (b *Book) Put(text []byte) error { return os.WriteFile(b.Path, text, 0o644) }

func (b *Book) Bytes() []byte {
	text, _ := json.Marshal(b)
	return Raw(text)
}

func (b *Book) String() string { return b.Path }

func Text(day any) []byte {
	buffer := bytes.NewBufferString("")
	json.NewEncoder(buffer).Encode(day)
	return buffer.Bytes()
}

func Saver(path string) func([]byte) error {
	return func(text []byte) error { return os.WriteFile(path, text, 0o644) }
}

type Shelf struct {
	*Book
	spare *Book
}

func (s *Shelf) Keep(day any) {
	s.Put(Text(day))       // SITE
	s.spare.Put(Text(day)) // SITE
}
