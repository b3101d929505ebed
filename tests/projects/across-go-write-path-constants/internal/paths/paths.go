package paths

import (
	"os"
	"path/filepath"
)

const StateName = "state.json"
const PidName = "daemon.pid"
func Index(dir string) string { return filepath.Join(dir, "index.json") }
func Scratch() string { return filepath.Join(os.TempDir(), "index.json") }
