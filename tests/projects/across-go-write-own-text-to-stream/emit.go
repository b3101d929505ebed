package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"text/template"
)

func render(out io.Writer, state any) {
	page, _ := template.New("layout").Parse(`{"name": "{{.}}"}`)
	page.Execute(out, state)
}

func describe(out io.Writer, state any) {
	body, _ := json.Marshal(state)
	fmt.Fprintf(out, "the state is %s\n", body)
}


func reset() {
	out, _ := os.Create("state.json")
	out.WriteString("{}") // SITE
}
