package disk

import (
	"os"

	"github.com/spf13/afero"
)

type Disk struct{ Fs afero.Fs }

func New() Disk { return Disk{Fs: afero.NewOsFs()} }

func (d Disk) Put(name string, body []byte) {
	out, _ := d.Fs.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644)
	out.Write(body)
}

func (d Disk) Add(name string, body []byte) {
	out, _ := d.Fs.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0o644)
	out.Write(body)
}

func (d Disk) OpenFile(name string) (afero.File, error) { return d.Fs.Open(name) }

func Keep(name string, body []byte) {
	out, _ := afero.NewMemMapFs().Create(name)
	out.Write(body)
}
