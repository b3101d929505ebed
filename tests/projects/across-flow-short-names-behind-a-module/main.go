package main
import (
	"example.com/demo/vault"
	"log"
)
func report(user User) {
	log.Print(vault.GetSecret()) // SITE
	vault.Audit(user.Password)   // SITE
	log.Print(vault.Redact(user.Password))
}
