package main

import (
	"net/http"
	"os/exec"
)

type page struct{ URL string }

func handle(request *http.Request, own page) {
	exec.Command(request.URL.Query().Get("name")) // SITE
	exec.Command(request.Method)
	exec.Command(own.URL)
}
