package app

import (
	"encoding/gob"
	"encoding/json"
	"io"
)

func indented(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", " ")
	return encoder
}

func binary(out io.Writer) *gob.Encoder { return gob.NewEncoder(out) }
