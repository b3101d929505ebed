package x
import ("encoding/json"; "x/disk")
func A(s any, st disk.Store) {
	b, _ := json.Marshal(s)
	disk.Store.Put(st, b) // SITE
	disk.Store.PutAll(st, b) // SITE
	disk.Store.PutOpt(st, b) // SITE
	Local.PutOpt(Local{}, b) // SITE
}
