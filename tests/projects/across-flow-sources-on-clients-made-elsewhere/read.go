package main
import (
	"example.com/demo/web"
	"fmt"
)
func read() { fmt.Println(web.Client.Do(nil)) } // SITE
