#[derive(Debug)]
pub struct DbConfig { pub password: String, pub host: String }
impl DbConfig {
  pub fn from_env() -> Self { Self { password: std::env::var("P").unwrap(), host: "h".into() } }
  pub fn op0(&self) -> u32 { 0 }
  pub fn op1(&self) -> u32 { 1 }
  pub fn op2(&self) -> u32 { 2 }
  pub fn op3(&self) -> u32 { 3 }
  pub fn op4(&self) -> u32 { 4 }
}
