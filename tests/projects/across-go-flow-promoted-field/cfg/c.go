package cfg
import "os"
type DB struct{ Pass string }
type Config struct{ DB }
func Load() *Config { c := &Config{}; c.Pass = os.Getenv("P"); return c }
