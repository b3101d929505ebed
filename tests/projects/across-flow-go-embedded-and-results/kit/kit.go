package kit

import (
	"log"
	"os"
)

const API = "API_TOKEN"

type Config struct{ Token, Port string }
type App struct{ *Config }

func Load() (*Config, error)           { return &Config{Token: os.Getenv(API)}, nil }
func Must[T any](value T, err error) T { return value }
func NewApp(config *Config) *App       { return &App{Config: config} }

func Check(value []byte, err error) { log.Print(err) }
