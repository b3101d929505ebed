package disk

import "os"

func Publish(from, to string) error { return os.Rename(from, to) }
