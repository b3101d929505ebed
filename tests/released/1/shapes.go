package store

import (
	"bytes"
	"compress/gzip"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"io"
	"io/ioutil"
	disk "os"
	"path/filepath"
)

type Store struct {
	file *disk.File
	path string
}

func Open(path string) (*Store, error) {
	file, err := disk.OpenFile(path, disk.O_RDWR|disk.O_CREATE|disk.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	return &Store{file: file, path: path}, nil
}

func (s *Store) encode() (body []byte, err error) {
	body, err = json.Marshal(s)
	return
}

func (s *Store) put(body []byte) error {
	return ioutil.WriteFile(s.path, body, 0o644)
}

func (s *Store) Save() error {
	if body, err := s.encode(); err == nil {
		s.put(body)                       // SITE
		fmt.Fprintf(s.file, "%s\n", body) // SITE
	} else {
		s.put([]byte(fmt.Sprintf("%v", err)))
	}
	fmt.Fprintln(s.file, "end")
	return s.put([]byte("plain"))
}

func dump[T any](out io.Writer, state T) error {
	return json.NewEncoder(out).Encode(state)
}

func Shapes(dir, name string, state any, raw []byte) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.Encode(state)
	disk.WriteFile(dir, buffer.Bytes(), 0o644)                                   // SITE
	disk.WriteFile(filepath.Join(dir, fmt.Sprintf("%s.json", name)), raw, 0o644) // SITE
	file, _ := disk.Create(dir)
	dump(gzip.NewWriter(file), state) // SITE
	gob.NewEncoder(file).Encode(state)
	dump(disk.Stdout, state)
	flags := disk.O_WRONLY | disk.O_CREATE
	flags |= disk.O_APPEND
	log, _ := disk.OpenFile(dir, flags, 0o644)
	dump(log, state)
	scratch, _ := disk.CreateTemp(dir, "*.json")
	dump(scratch, state)
}

func Deferred(path string, state any) {
	file, _ := disk.Create(path + ".next")
	defer disk.Rename(file.Name(), path)
	dump(file, state)
}
