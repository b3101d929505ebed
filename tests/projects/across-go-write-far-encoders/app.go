package app

import "os"

func Save(path string, state any) {
	out, _ := os.Create(path)
	indented(out).Encode(state) // SITE
	indented(os.Stdout).Encode(state)
	binary(out).Encode(state)
}
