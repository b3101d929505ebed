package app
import "encoding/json"
func Save(p string, s any) error {
	b, _ := json.Marshal(s)
	return put(p, b) // SITE
}
