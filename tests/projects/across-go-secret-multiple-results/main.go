package main

import (
	"log"
	"example.com/app/creds"
)

func main() {
	creds.Dump()
	user, password := creds.Basic()
	log.Println(user)
	log.Println(password) // SITE
}
