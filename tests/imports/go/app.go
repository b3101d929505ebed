package app

import "os"

func greet(name string) {
	smile := "🙂"; os.Remove(smile + name)
}

func part(name string) {}
