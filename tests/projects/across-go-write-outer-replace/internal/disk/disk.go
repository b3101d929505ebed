package disk

import "os"

func Put(file string, data []byte) error { return os.WriteFile(file, data, 0o600) }
