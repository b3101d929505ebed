package app

import (
	"path/filepath"

	"example.com/m/disk"
)

func under(root string, parts ...string) string {
	return filepath.Join(append([]string{root}, parts...)...)
}

func plain(parts ...string) string { return filepath.Join(parts...) }

func Cache(root string, body []byte) {
	disk.Put(under(root, "bin", "a.json"), body) // SITE
	disk.Put(plain(root, "bin", "b.json"), body) // SITE
	disk.Put(disk.Under(root, "bin", "c.json"), body) // SITE
	disk.Put(disk.Plain(root, "bin", "d.json"), body) // SITE
	disk.Put(under(root, "a.json", "notes.txt"), body)
	disk.Put(disk.Under(root, "a.json", "notes.txt"), body)
}
