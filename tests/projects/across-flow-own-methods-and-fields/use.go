package main
import (
	"example.com/demo/settings"
	"fmt"
)
func show(s *settings.Settings) {
	fmt.Println(s.Password) // SITE
	fmt.Println(s.Port)
}
