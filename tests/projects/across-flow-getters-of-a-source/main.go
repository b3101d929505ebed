package main
import "fmt"
func main() {
	fmt.Println(load().Key) // SITE
	fmt.Println(load().Port)
}
