package app

import (
	"encoding/json"
	"os"
)

func Save(path string, state any) {
	json.NewEncoder(Create(path)).Encode(state) // SITE
	json.NewEncoder(Begin(path, os.Stdout)).Encode(state)
}
