package main
import "database/sql"
func count(rows *sql.DB) { rows.Exec("select 1") } // SITE
