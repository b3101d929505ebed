package global

import "example.com/app/disk"

var Store *disk.Store
