package m
import ("encoding/json"; "example.com/bulk-rename/disk")
func Run(p string, s any) {
	b, _ := json.Marshal(s)
	disk.Put(p, b) // SITE
}

