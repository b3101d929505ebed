package main

import (
	"app/client"
	"log"
	"os"
)

func main() {
	token := os.Getenv("API_TOKEN")
	c := client.New(client.WithBase("a"), client.WithToken(token))
	log.Print(c.Token) // SITE
	log.Print(c.Base)
	c.Dump() // SITE
	c.Greet()
	log.Print(client.ByValue(client.WithToken(token)).Token) // SITE
	log.Print(client.ByValue(client.WithToken(token)).Base)
	log.Print(client.New(client.WithBase("a")))
}

