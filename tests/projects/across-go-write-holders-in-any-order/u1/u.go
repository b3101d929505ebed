package u1
import ("encoding/json"; "ex.com/m/app")
func F(a *app.App, p string, s any) { b, _ := json.Marshal(s)
 a.D.Disk.Save(p, b) // SITE
}
