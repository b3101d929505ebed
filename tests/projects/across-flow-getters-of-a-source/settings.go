package main
type Settings struct{ Key, Port string }
func load() Settings { return Settings{Key: getEnv("API_TOKEN", ""), Port: getEnv("PORT", "80")} }
