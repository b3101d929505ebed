package api
type Client struct{ name, token string }
func NewClient(name, token string) *Client { return &Client{name: name, token: token} }
