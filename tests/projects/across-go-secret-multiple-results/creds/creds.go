package creds

import (
	"log"
	"os"
)

func Basic() (user, password string) {
	user = "service"
	password = os.Getenv("PASSWORD")
	return
}
func Dump() {
	log.Println(os.Getenv("PASSWORD")) // SITE
}
