package m
import ("encoding/json"; "example.com/app/store")
func Run(s any, p store.Provider) {
	b, _ := json.Marshal(s)
	p.Store().Put(b) // SITE
}

