pub struct Client { name: String, token: String }
impl Client {
    pub fn new(name: &str) -> Self { Client { name: name.to_string(), token: String::new() } }
    pub fn token(mut self, token: String) -> Self {
        self.token = token;
        self
    }
    pub fn name(&self) -> &str { &self.name }
    pub fn header(&self) -> String { format!("Bearer {}", self.token) }
}
