package main
import ("ex.com/a/client"; "ex.com/a/config"; "ex.com/a/svc"; "log")
func main() {
 cfg := config.Load()
 c := client.New(cfg)
 log.Printf("%+v", cfg) // SITE
 log.Println(c.URL()) // SITE
 log.Println(cfg.DB.Host)
 s := svc.With(c)
 log.Println(s.URL()) // SITE
 s.Start() // SITE
 log.Println(svc.New().URL()) // SITE
}
