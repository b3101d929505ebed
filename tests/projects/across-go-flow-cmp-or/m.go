package m
import ("cmp"; "log"; "os")
func Run() {
	log.Print(cmp.Or(os.Getenv("K"), "x")) // SITE
}

