package config

import (
	"log"
	"os"
)

type Store struct{ Host, Key string }
type Config struct {
	Port, Token string
	Store       Store
	Shared      *Store
}

func Load() Config { return Config{Token: os.Getenv("API_TOKEN"), Store: Store{Key: os.Getenv("STORE_TOKEN")}} }

func (c Config) Masked() Config {
	c.Token = "***"
	c.Store.Key = "***"
	return c
}

func (c *Config) Safe() Config {
	safe := *c
	safe.Token, safe.Store.Key = "", ""
	return safe
}

func Half(c Config) Config {
	c.Token = ""
	return c
}

func (c *Config) Wipe()            { c.Token = "" }
func (c Config) Share(key string) { c.Shared.Key = key }

func near() {
	c := Load()
	log.Print(c.Masked())
	log.Print(c.Token)     // SITE
	log.Print(c.Store.Key) // SITE
}

func (c Config) Reset(key string) {
	c.Port = ""
	c.Shared.Host = ""
	c.Shared.Key = key
}

func Scrub(headers map[string]string) { headers["key"] = "" }
