package m
import ("encoding/json"; "example.com/app/store")
func Run(s any, f *store.Factory) {
	b, _ := json.Marshal(s)
	x, _ := f.Store()
	x.Put(b) // SITE
}

