package clock
import "time"
type Clock interface { Now() int64 }
type sys struct{}
func (sys) Now() int64 { return time.Now().Unix() }
type fixed struct{}
func (fixed) Now() int64 { return 0 }
func Fixed() Clock { return fixed{} }
func Real() Clock { return sys{} }
type Sim struct { fallback func() Clock }
func (s *Sim) Now() int64 { return 0 }
func NewSim() *Sim {
	return &Sim{fallback: func() Clock { return sys{} }}
}
func Stamp() int64 { return time.Now().Unix() }
