package text
import "strings"
func Redact(s string) string { return s[:2] + "***" }
func Stars(s string) string { return strings.Repeat("*", len(s)) }
func Tidy(s string) string { return strings.TrimSpace(s) }
