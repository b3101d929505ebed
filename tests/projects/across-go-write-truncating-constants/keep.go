package app

import (
	"encoding/json"
	"os"
)

func Fresh(path string, state any) {
	out, _ := os.OpenFile(path, os.O_APPEND|fresh, 0o600)
	json.NewEncoder(out).Encode(state) // SITE
}

func Emptied(path string, state any) {
	out, _ := os.OpenFile(path, appending|emptied, 0o600)
	json.NewEncoder(out).Encode(state) // SITE
}

func Again(path string, state any) {
	out, _ := os.OpenFile(path, os.O_APPEND|again, 0o600)
	json.NewEncoder(out).Encode(state) // SITE
}

func Local(path string, state any) {
	trunc := os.O_TRUNC
	out, _ := os.OpenFile(path, os.O_APPEND|trunc, 0o600)
	json.NewEncoder(out).Encode(state) // SITE
}

func Appended(path string, state any) {
	out, _ := os.OpenFile(path, os.O_APPEND|writable, 0o600)
	json.NewEncoder(out).Encode(state)
}
