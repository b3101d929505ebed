package app

import (
	"io"
	"os"
)

type Counting struct {
	to    io.Writer
	count int
}

func (c *Counting) Write(bytes []byte) (int, error) { return c.to.Write(bytes) }

func Create(path string) *Counting {
	file, _ := os.Create(path)
	return &Counting{to: file}
}

type Session struct {
	lock *os.File
	peer io.Writer
}

func (s *Session) Write(bytes []byte) (int, error) {
	defer s.lock.Close()
	return s.peer.Write(bytes)
}

func Begin(path string, peer io.Writer) *Session {
	lock, _ := os.Create(path)
	return &Session{lock: lock, peer: peer}
}
