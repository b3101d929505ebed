package main
import "example.com/demo/kit"
func wipe(app *kit.App) { app.Rows.Exec("delete") } // SITE
