package main

import (
	"log"
	"example.com/app/config"
)

func main() {
	cfg, err := config.Load()
	if err != nil {
		log.Fatal(err)
	}
	log.Println(cfg.Name)
	log.Printf("config %+v", cfg) // SITE
}
