package main

import (
	"log/slog"
	"os"
	"example.com/app/text"
)

func main() {
	key := os.Getenv("KEY")
	slog.Info("start", "key", text.Redact(key))
	slog.Info("start", "key", text.Stars(key))
	slog.Info("start", "key", text.Tidy(key)) // SITE
}
