package m
import ("encoding/json"; "os")
func Run(p string, s any) {
	b, _ := json.Marshal(s)
	put(p, b, os.O_APPEND)
}

