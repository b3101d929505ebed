package model

import (
	"encoding/json"
	"io"
)

type Report struct{ Total int }
func (r Report) Encode(w io.Writer) error {
	enc := json.NewEncoder(w)
	enc.SetIndent("", "  ")
	return enc.Encode(r)
}
