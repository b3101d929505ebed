package report
import "log"
type Reporter struct{}
func (r *Reporter) Note(text string) { log.Print(text) }
type Counter struct{ N int }
func (c *Counter) Note(text string) { c.N += len(text) }
