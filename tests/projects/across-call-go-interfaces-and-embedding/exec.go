package main
import "example.com/demo/db"
func exec(app *db.App) { app.Exec("delete") } // SITE
