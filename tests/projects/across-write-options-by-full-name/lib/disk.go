package lib
func Put(path string, body []byte) { store(path, body) }
