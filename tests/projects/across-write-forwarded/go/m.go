package main
import ("os";"encoding/json";"m/disk")
func a(p string, v any) { b, _ := json.Marshal(v); disk.New().Save(p, b) } // SITE
func b(p string, v any) { f, _ := os.Create(p); disk.Emit(disk.Opts{Out: f, V: v}) } // SITE
func c(p string, v any) { b, _ := json.Marshal(v); disk.Fake().Save(p, b) }
func d(p string, v any) { b, _ := json.Marshal(v); s, _ := disk.Open(); s.Save(p, b) } // SITE
func e(s disk.Store, p string, v any) { b, _ := json.Marshal(v); s.Save(p, b) }
func g(v any) { disk.Emit(disk.Opts{Out: os.Stdout, V: v}) }
