#[derive(Clone, Debug)]
pub struct Store { pub key: String }

#[derive(Clone, Debug)]
pub struct Config { pub port: u16, pub token: String, pub store: Store }

impl Config {
    pub fn load() -> Self {
        Self { port: 1, token: std::env::var("API_TOKEN").unwrap(), store: Store { key: std::env::var("STORE_TOKEN").unwrap() } }
    }

    pub fn masked(&self) -> Self {
        let mut copy = self.clone();
        copy.token = "***".into();
        copy.store.key = String::new();
        copy
    }

    pub fn half(&self) -> Self {
        let mut copy = self.clone();
        copy.token = "***".into();
        copy
    }

    pub fn show(&self) {
        println!("{:?}", self.masked());
        println!("{:?}", self.half()); // SITE
    }
}
