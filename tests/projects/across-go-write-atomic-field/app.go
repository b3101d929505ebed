package app
import ("encoding/json"; "example.com/app/disk")
func A(p string, s any) error {
	b, _ := json.Marshal(s)
	return disk.Put(p, b, disk.Options{Perm: 0o600}) // SITE
}
func B(p string, s any) error {
	b, _ := json.Marshal(s)
	return disk.Put(p, b, disk.Options{Atomic: true})
}
func C(p string, s any) error {
	b, _ := json.Marshal(s)
	o := disk.Options{Atomic: true}
	o.Atomic = false
	return disk.Put(p, b, o) // SITE
}
func D(p string, s any) error {
	b, _ := json.Marshal(s)
	o := disk.Defaults()
	o.Atomic = false
	return disk.Put(p, b, o) // SITE
}
