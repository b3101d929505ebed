package main

import (
	"app/kit"
	"encoding/json"
	"log"
	"os"
)

type server struct{ *kit.Config }

func main() {
	config := kit.Must(kit.Load())
	log.Print(config.Token) // SITE
	log.Print(config.Port)
	kit.Check(json.Marshal(config.Token))
	log.Print(server{Config: config}.Token) // SITE
	log.Print(server{Config: config}.Port)
	log.Print(kit.NewApp(config).Token) // SITE
	log.Print(kit.NewApp(config).Port)
	log.Print(os.Getenv(kit.API)) // SITE
}
