package d
import ("os";"fmt")
func W(p string, format string, args ...any) { f, _ := os.Create(p); fmt.Fprintf(f, format, args...) }
func L(p string, args ...any) { f, _ := os.Create(p); fmt.Fprintln(f, args...) }
func Chunks(p string, cs ...[]byte) { f, _ := os.Create(p); for _, c := range cs { f.Write(c) } }
