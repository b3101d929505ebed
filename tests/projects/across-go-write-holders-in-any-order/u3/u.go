package u3
import ("encoding/json"; "ex.com/m/app")
func F(a *app.Deps, p string, s any) { b, _ := json.Marshal(s)
 a.Disk.Save(p, b) // SITE
}
