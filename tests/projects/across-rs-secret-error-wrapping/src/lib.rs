pub mod db;
pub mod start;
