package lg
import ("log"; "os")
var Std = log.New(os.Stderr, "", 0)
