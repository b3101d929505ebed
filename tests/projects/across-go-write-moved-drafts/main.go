package main

import (
	"os"
	"encoding/json"

	"example.com/app/disk"
	"example.com/app/paths"
)

func byCall(dir string, state any) {
	body, _ := json.Marshal(state)
	os.WriteFile(paths.Draft(dir), body, 0o600)
	disk.Publish(paths.Draft(dir), paths.State(dir))
}

func byConstant(dir string, state any) {
	body, _ := json.Marshal(state)
	os.WriteFile(paths.Next, body, 0o600)
	os.Rename(paths.Next, paths.State(dir))
}

func inPlace(dir string, state any) {
	body, _ := json.Marshal(state)
	os.WriteFile(paths.State(dir), body, 0o600) // SITE
	os.Rename(paths.Draft(dir), "old")
}

