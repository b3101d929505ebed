package a
import "os"
var publish = os.Rename
