package app

import "os"

const (
	logFlags   = os.O_APPEND | os.O_CREATE | os.O_WRONLY
	stateFlags = os.O_TRUNC | os.O_CREATE | os.O_WRONLY
)
