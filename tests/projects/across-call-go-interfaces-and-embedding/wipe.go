package main
import "example.com/demo/db"
func wipe(app *db.App) { app.Rows.Wipe() } // SITE
func count(app *db.App) { app.Rows.Count() }
