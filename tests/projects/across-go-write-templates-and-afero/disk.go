package m

import (
	"os"
	"text/template"

	"github.com/spf13/afero"
)

func put(disk afero.Fs, path string, body []byte) error { return afero.WriteFile(disk, path, body, 0o644) }

func fill(form *template.Template, path string, values any) error {
	out, _ := os.Create(path)
	return form.Execute(out, values)
}
