package main
import "log/slog"
func talk(log *slog.Logger) {
	named := log.With("job", 1) // SITE
	named.Info("late")          // SITE
}
