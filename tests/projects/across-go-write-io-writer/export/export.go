package export

import (
	"io"
	"os"
	"example.com/app/model"
)

func ToFile(path string, r model.Report) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return r.Encode(f) // SITE
}
func ToScreen(r model.Report) error { return r.Encode(os.Stdout) }
func To(w io.Writer, r model.Report) error { return r.Encode(w) }
