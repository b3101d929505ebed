package config
import "os"
type DB struct { Password, Host string }
type Config struct { DB DB; Token string }
func Load() *Config { return &Config{DB: DB{Password: os.Getenv("P"), Host: "h"}, Token: os.Getenv("T")} }
func (x *Config) Op0() int { return 0 }
func (x *Config) Op1() int { return 1 }
func (x *Config) Op2() int { return 2 }
func (x *Config) Op3() int { return 3 }
func (x *Config) Op4() int { return 4 }
