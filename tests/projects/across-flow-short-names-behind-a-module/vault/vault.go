package vault
func GetSecret() string { return "" }
func Audit(event string) {}
func Redact(text string) string { return text[:2] }
