package disk

import (
	"os"
	"path/filepath"
)

func Put(path string, body []byte) error { return os.WriteFile(path, body, 0o644) }

func Under(root string, parts ...string) string {
	return filepath.Join(append([]string{root}, parts...)...)
}

func Plain(parts ...string) string { return filepath.Join(parts...) }
