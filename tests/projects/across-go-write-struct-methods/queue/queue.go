package queue

import (
	"encoding/json"
	"example.com/app/disk"
)

func Save(path, journal string, jobs []string) error {
	data, _ := json.Marshal(jobs)
	if err := disk.New(journal).Add(data); err != nil {
		return err
	}
	file := disk.New(path)
	return file.Put(data) // SITE
}
