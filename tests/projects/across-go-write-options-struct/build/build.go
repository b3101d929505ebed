package build

import (
	"encoding/json"
	"example.com/app/output"
)

func Finish(path, marker string, stats any) {
	b, _ := json.Marshal(stats)
	_ = output.Write(output.Options{Path: path, Body: b}) // SITE
	_ = output.Write(output.Options{Path: marker, Body: []byte("ok"), Note: b})
}
