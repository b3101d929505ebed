package main
import ("os"; "io")
func a(p string, v any) { os.WriteFile(p, e1(v).Bytes(), 0o644) } // SITE
func b(p string, v any) { os.WriteFile(p, e2(v).Bytes(), 0o644) } // SITE
func c(p string, v any) { b := e3(v); os.WriteFile(p, b.Bytes(), 0o644) } // SITE
func d(p string, v any) { os.WriteFile(p, e4(v).Bytes(), 0o644) } // SITE
func e(p string, v any) { b, _ := e5(v); os.WriteFile(p, []byte(b.String()), 0o644) } // SITE
func f(p string, v any) { f, _ := os.Create(p); io.Copy(f, e6(v)) } // SITE
func g(p string, v any) { f, _ := os.Create(p); e1(v).WriteTo(f) } // SITE
