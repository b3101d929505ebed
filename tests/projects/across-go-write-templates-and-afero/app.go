package m

import (
	"encoding/json"
	"text/template"

	canonicaljson "github.com/gibson042/canonicaljson-go"
	"github.com/spf13/afero"
)

func Save(disk afero.Fs, form *template.Template, path string, state any) {
	body, _ := json.Marshal(state)
	put(disk, path, body) // SITE
	signed, _ := canonicaljson.Marshal(state)
	put(disk, path, signed) // SITE
	put(disk, path+".next", body)
	disk.Rename(path+".next", "published")
	fill(form, "members.json", state) // SITE
	fill(form, "members.txt", state)
}
