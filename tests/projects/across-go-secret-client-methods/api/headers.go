package api
func (c *Client) Header() string { return "Bearer " + c.token }
func (c *Client) Name() string { return c.name }
