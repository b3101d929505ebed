package main
import "os"
var (
	apiKey  = os.Getenv("API_KEY")
	appName = "relay"
)
