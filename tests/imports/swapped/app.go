// Shifted.

package app

import "os"

func greet(name string) {}

func part(name string) {
	os.Chdir(name)
}
