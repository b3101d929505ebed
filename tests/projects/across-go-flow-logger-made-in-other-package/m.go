package m
import ("os"; "example.com/app/lg")
func Run() {
	lg.Std.Print(os.Getenv("K")) // SITE
}

