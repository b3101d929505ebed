package disk

import (
	"encoding/json"
	"os"
)

type Disk struct{}
func (Disk) Put(path string, b []byte) error { return os.WriteFile(path, b, 0o644) }
func PutValue(path string, v any) error {
	b, _ := json.Marshal(v)
	return os.WriteFile(path, b, 0o644) // SITE
}
