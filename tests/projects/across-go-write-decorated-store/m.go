package main
import ("encoding/json";"m/s")
func a(p string, v any) { b, _ := json.Marshal(v); s.Open().Save(p, b) }
func b(p string, v any) { b, _ := json.Marshal(v); t, _ := s.Plain(); t.Save(p, b) } // SITE
