package m
import ("log"; "example.com/app/cfg")
func Run() {
	log.Print(cfg.Load().Pass) // SITE
}

