package app

import (
	"os"
	"sync"
)

type Backend interface{ Store(path string, body []byte) error }

type disk struct{}

func (disk) Store(path string, body []byte) error { return os.WriteFile(path, body, 0o644) }

func newDisk() *disk { return &disk{} }

type memory struct{}

func (memory) Store(path string, body []byte) error { return nil }

var (
	literal       Backend = disk{}
	made          Backend = newDisk()
	allocated             = new(disk)
	count, second         = 1, &disk{}
	early, lazy   Backend
	unset         Backend
	fake          Backend = memory{}
	once          sync.Once
)

func init() { early = disk{} }

func start() {
	once.Do(func() { lazy = newDisk() })
}

func shadows(unset Backend) {
	unset = disk{}
	fake := disk{}
	fake = disk{}
	_ = fake
}

type App struct {
	Backend
	own, spare Backend
	later      Backend
	given      Backend
	optional   Backend
}

type Other struct{ own Backend }

func NewApp(given, optional Backend) *App {
	own := newDisk()
	if optional == nil {
		optional = disk{}
	}
	return &App{Backend: disk{}, own: own, spare: &disk{}, given: given, optional: optional}
}

func (a *App) open() { a.later = disk{} }
