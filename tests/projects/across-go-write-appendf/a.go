package demo
import "encoding/json"
import "os"
import "fmt"
func Save(p string, v any) error {
	b, _ := json.Marshal(v)
	return os.WriteFile(p, fmt.Appendf(nil, "%s\n", b), 0o644) // SITE
}
