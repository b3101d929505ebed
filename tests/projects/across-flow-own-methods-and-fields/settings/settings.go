package settings
type Settings struct{ Password, Port string }
