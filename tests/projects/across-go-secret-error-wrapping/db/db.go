package db

import (
	"errors"
	"fmt"
)

var ErrRefused = errors.New("refused")
func Open(dsn string) error { return fmt.Errorf("open %s: %w", dsn, ErrRefused) }
func Check(dsn string) error {
	if dsn == "" {
		return fmt.Errorf("check: %w", ErrRefused)
	}
	return nil
}
