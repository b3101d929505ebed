use std::env;
#[derive(Debug)]
pub struct Config { pub name: String, pub token: String }
impl Config {
    pub fn from_env() -> Result<Self, env::VarError> {
        Ok(Self { name: "api".into(), token: env::var("TOKEN")? })
    }
}
