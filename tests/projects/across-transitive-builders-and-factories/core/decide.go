package core

import "net/http"

func decide(client *http.Client, request *http.Request) {
	client.Do(request) // SITE
}

