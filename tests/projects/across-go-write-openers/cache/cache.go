package cache

import (
	"encoding/json"
	"example.com/app/fsx"
)

func Flush(path string, v any) error {
	f, err := fsx.Fresh(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return json.NewEncoder(f).Encode(v) // SITE
}
func Stage(dir string, v any) error {
	f, err := fsx.Staging(dir)
	if err != nil {
		return err
	}
	defer f.Close()
	return json.NewEncoder(f).Encode(v)
}
