package main

import (
	"log"
	"os"
	"example.com/app/api"
)

func main() {
	c := api.NewClient("billing", os.Getenv("TOKEN"))
	log.Println(c.Name())
	log.Println(c.Header()) // SITE
	guest := api.NewClient("guest", "anonymous")
	log.Println(guest.Header())
}
