package kit
import (
	"database/sql"
	"log/slog"
)
type App struct{ Rows *sql.DB }
func Log() *slog.Logger { return slog.Default() }
