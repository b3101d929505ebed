package mail

import (
	"os"
	"example.com/app/logx"
)

func Connect(user string) {
	pass := os.Getenv("SMTP_PASSWORD")
	logx.Infof("user %s", user)
	logx.Presence("password", pass)
	logx.Infof("login %s:%s", user, pass) // SITE
}
