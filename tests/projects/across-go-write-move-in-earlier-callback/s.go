package x
import "os"
func mv(p, q string) { os.Rename(p, q) }
