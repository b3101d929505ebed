package db
import (
	"database/sql"
	"os"
)
type Rows interface {
	Wipe()
	Count() int
}
type App struct {
	*sql.DB
	Rows Rows
	Logs []*os.File
}
