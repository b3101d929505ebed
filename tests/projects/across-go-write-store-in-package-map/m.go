package m
import ("encoding/json"; "example.com/app/store")
func Run(s any) {
	b, _ := json.Marshal(s)
	store.All["a"].Put(b) // SITE
}

