package app

import (
	"encoding/json"
	"os"
)

func Log(path string, state any) {
	out, _ := os.OpenFile(path, logFlags|os.O_SYNC, 0o600)
	json.NewEncoder(out).Encode(state)
}

func Keep(path string, state any) {
	out, _ := os.OpenFile(path, stateFlags, 0o600)
	json.NewEncoder(out).Encode(state) // SITE
}

func Restart(path string, state any) {
	out, _ := os.OpenFile(path, logFlags|os.O_TRUNC, 0o600)
	json.NewEncoder(out).Encode(state) // SITE
}
