package client
import "ex.com/a/config"
type Client struct { Cfg *config.Config }
func New(c *config.Config) *Client { return &Client{Cfg: c} }
func (c *Client) URL() string { return "x" + c.Cfg.Token }
func (x *Client) Op0() int { return 0 }
func (x *Client) Op1() int { return 1 }
func (x *Client) Op2() int { return 2 }
func (x *Client) Op3() int { return 3 }
func (x *Client) Op4() int { return 4 }
