package lib
import "encoding/json"
func save(path string) { body, _ := json.Marshal(1); Put(path, body) } // SITE
