package app

import "os"

const fresh = os.O_TRUNC | os.O_WRONLY
const emptied = os.O_TRUNC
const writable = os.O_WRONLY | os.O_CREATE
const again = fresh | os.O_CREATE
const appending = os.O_APPEND | os.O_WRONLY
