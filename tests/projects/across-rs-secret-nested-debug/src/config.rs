use crate::db::DbConfig;
#[derive(Debug)]
pub struct Config { pub db: DbConfig }
impl Config {
  pub fn load() -> Result<Self, String> { Ok(Self { db: DbConfig::from_env() }) }
  pub fn op0(&self) -> u32 { 0 }
  pub fn op1(&self) -> u32 { 1 }
  pub fn op2(&self) -> u32 { 2 }
  pub fn op3(&self) -> u32 { 3 }
  pub fn op4(&self) -> u32 { 4 }
}
