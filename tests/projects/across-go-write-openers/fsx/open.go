package fsx

import (
	"fmt"
	"os"
)

func Fresh(path string) (*os.File, error) {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644)
	if err != nil {
		return nil, fmt.Errorf("open: %w", err)
	}
	return f, nil
}
func Staging(dir string) (*os.File, error) { return os.CreateTemp(dir, "stage-*") }
