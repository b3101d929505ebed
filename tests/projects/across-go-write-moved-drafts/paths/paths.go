package paths

import "path/filepath"

var Next = filepath.Join("data", "state.next")

func State(dir string) string { return filepath.Join(dir, "state.json") }

func Draft(dir string) string { return State(dir) + ".next" }
