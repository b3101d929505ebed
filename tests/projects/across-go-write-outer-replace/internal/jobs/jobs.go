package jobs

import "internal/disk"

func Keep(data []byte) {
	disk.Put("jobs.json", data) // SITE
	disk.Put("jobs.txt", data)
}
