package main

import "os"

func keep(path string, state any) {
	layout, _ := os.Create("layout.json")
	render(layout, state) // SITE
	describe(layout, state)
	report, _ := os.Create(path)
	describe(report, state)
	render(os.Stdout, state)
}
