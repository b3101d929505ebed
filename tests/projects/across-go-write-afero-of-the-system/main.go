package main

import (
	"encoding/json"

	"example.com/app/disk"
)

func save(name string, sites any) {
	body, _ := json.Marshal(sites)
	disk.New().Put(name, body) // SITE
	disk.New().Add(name, body)
	disk.Keep(name, body)
}

