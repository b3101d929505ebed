package daemon

import (
	"os"
	"path/filepath"
	where "example.com/app/internal/paths"
)

func Keep(dir string, body []byte) {
	_ = os.WriteFile(filepath.Join(dir, where.StateName), body, 0o644) // SITE
	_ = os.WriteFile(filepath.Join(dir, where.PidName), body, 0o644)
	_ = os.WriteFile(where.Index(dir), body, 0o644) // SITE
	_ = os.WriteFile(where.Scratch(), body, 0o644)
}
