package main

import "app/kit"

func flush(name string, body []byte) {
	kit.Named["a"].Put("a.json", body)  // SITE
	kit.Named[name].Put("a.json", body) // SITE
	kit.All[0].Put("a.json", body)      // SITE
	for _, store := range kit.All {
		store.Put("a.json", body) // SITE
	}
}
