package main
import ("os";"m/rep")
func export(p string, v any) {
	f, _ := os.Create(p)
	rep.Emit(rep.Opts{Out: f, V: v}) // SITE
}
func show(v any) {
	rep.Emit(rep.Opts{Out: os.Stdout, V: v})
}
func save(p string, v any) {
	f, _ := os.Create(p + ".new")
	rep.Emit(rep.Opts{Out: f, V: v})
	os.Rename(p+".new", p)
}
