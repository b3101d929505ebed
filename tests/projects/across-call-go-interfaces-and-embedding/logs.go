package main
import "example.com/demo/db"
func flush(app *db.App) { app.Logs[0].Sync() } // SITE
