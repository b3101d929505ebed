package client

import "log"

type Client struct{ Token, Base string }
type Option func(*Client)

func WithToken(token string) Option { return func(c *Client) { c.Token = token } }
func WithBase(base string) Option   { return func(c *Client) { c.Base = base } }

func New(options ...Option) *Client {
	c := &Client{Base: "localhost"}
	for _, option := range options {
		option(c)
	}
	return c
}

func ByValue(options ...Option) Client {
	var c Client
	for _, option := range options {
		option(&c)
	}
	return c
}

func (c *Client) Dump()  { log.Print(c.Token) }
func (c *Client) Greet() { log.Print(c.Base) }
