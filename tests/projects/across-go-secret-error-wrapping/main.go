package main

import (
	"log"
	"os"
	"example.com/app/db"
)

func main() {
	dsn := os.Getenv("DATABASE_URL")
	if err := db.Check(dsn); err != nil {
		log.Print(err)
	}
	if err := db.Open(dsn); err != nil {
		log.Fatalf("startup: %v", err) // SITE
	}
}
