package main

import (
	"os"
	"path/filepath"
)

func keep(folder string, text []byte) {
	os.WriteFile(filepath.Join(folder, filepath.Base("old/state.json")), text, 0o600) // SITE
}

