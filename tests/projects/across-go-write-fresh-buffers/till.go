package shop

import (
	"bytes"
	"encoding/json"
	"os"

	"example.com/shop/codec"
)

func Close(path string, day any) {
	os.WriteFile(path, codec.Filled(day), 0o644)        // SITE
	os.WriteFile(path, codec.Indented(day), 0o644)      // SITE
	os.WriteFile(path, codec.Sized(day), 0o644)         // SITE
	os.WriteFile(path, []byte(codec.Built(day)), 0o644) // SITE
	os.WriteFile(path, codec.Beside(day), 0o644)
}

func Here(path string, day any) {
	data, title := new(bytes.Buffer), new(bytes.Buffer)
	json.NewEncoder(data).Encode(day)
	title.WriteString("Takings")
	os.WriteFile(path, data.Bytes(), 0o644) // SITE
	os.WriteFile(path, title.Bytes(), 0o644)
}
