package svc
import ("ex.com/a/client"; "ex.com/a/config"; "log")
type Svc struct { C *client.Client }
func New() *Svc { return &Svc{C: client.New(config.Load())} }
func With(c *client.Client) *Svc { return &Svc{C: c} }
func (s *Svc) URL() string { return s.C.URL() }
func (s *Svc) Start() { log.Println(s.C.URL()) } // SITE
func (x *Svc) Op0() int { return 0 }
func (x *Svc) Op1() int { return 1 }
func (x *Svc) Op2() int { return 2 }
func (x *Svc) Op3() int { return 3 }
func (x *Svc) Op4() int { return 4 }
