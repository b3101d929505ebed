package main
import "log"
func greet(apiKey string) { log.Println(apiKey) }
func main() {
	greet("none")
	log.Println(appName, len(apiKey))
	log.Println(appName, apiKey) // SITE
}
