package app

import (
	"encoding/json"
	"path/filepath"

	"example.com/m/disk"
)

func under(root string, parts ...string) string {
	return filepath.Join(append([]string{root}, parts...)...)
}

func plain(parts ...string) string { return filepath.Join(parts...) }

func each(body []byte, paths ...string) {
	for _, path := range paths {
		disk.Put(path, body)
	}
}

func Cache(root string, body []byte) {
	state, _ := json.Marshal(root)
	each(state, "state", "copy.tmp") // SITE
	disk.Put(under(root, "bin", "a.json"), body) // SITE
	disk.Put(plain(root, "bin", "b.json"), body) // SITE
	disk.Put(disk.Under(root, "bin", "c.json"), body) // SITE
	disk.Put(disk.Plain(root, "bin", "d.json"), body) // SITE
	disk.Put(under(root, "a.json", "notes.txt"), body)
	disk.Put(disk.Under(root, "a.json", "notes.txt"), body)
}
