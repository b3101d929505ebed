package plan
import "os"
func publish(from, to string) error { return os.Rename(from, to) }
