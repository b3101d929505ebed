package app
import "os"
func commit(from, to string, err *error) {
	if *err == nil { *err = os.Rename(from, to) }
}
