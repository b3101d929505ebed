package main

import (
	"app/config"
	"log"
	"os"
)

func byValue() {
	c := config.Load()
	log.Print(c.Masked())
	log.Print(c.Safe())
	log.Print(config.Half(c)) // SITE
	log.Print(c.Token)        // SITE
	log.Print(c.Store.Key)    // SITE
}

func assigned() {
	c := config.Load()
	safe := c
	safe.Token = ""
	log.Print(safe.Token)
	log.Print(c.Token) // SITE
}

func byPointer() {
	c := config.Load()
	c.Wipe()
	log.Print(c.Token)
}

func throughPointerField() {
	c := config.Config{Shared: &config.Store{}}
	c.Share(os.Getenv("A_TOKEN"))
	log.Print(c.Shared.Key) // SITE
}

func afterMasking() {
	c := config.Config{Shared: &config.Store{}}
	c.Reset(os.Getenv("A_TOKEN"))
	log.Print(c.Shared.Key) // SITE
}

func inMap() {
	headers := map[string]string{"key": os.Getenv("A_TOKEN")}
	config.Scrub(headers)
	log.Print(headers)
}
