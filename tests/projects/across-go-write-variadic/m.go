package main
import ("encoding/json";"m/d")
func a(p string, v any) { b, _ := json.Marshal(v); d.W(p, "%s\n", b) } // SITE
func b(p string, v any) { b, _ := json.Marshal(v); d.W(p, "var %s = %s;\n", "x", b) }
func c(p string, v any) { b, _ := json.Marshal(v); d.L(p, "request:", string(b)) }
func e(p string, v any) { b, _ := json.Marshal(v); d.Chunks(p, []byte("<script>"), b, []byte("</script>")) }
