package config

import (
	"errors"
	"os"
)

type Config struct {
	Name  string
	Token string
}
func Load() (*Config, error) {
	c := &Config{Name: "api", Token: os.Getenv("TOKEN")}
	if c.Token == "" {
		return nil, errors.New("TOKEN is not set")
	}
	return c, nil
}
