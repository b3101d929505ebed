package store

import (
	"fmt"
	"os"
)

func put(path string, data []byte) error {
	if err := os.WriteFile(path, data, 0o644); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}
func swap(path string, data []byte) error {
	next := path + ".next"
	if err := put(next, data); err != nil {
		return err
	}
	return os.Rename(next, path)
}
