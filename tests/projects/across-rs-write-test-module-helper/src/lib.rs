#[cfg(test)]
mod mock;
#[cfg(test)]
use mock::put;
#[cfg(not(test))]
use real::put;
mod real;
pub fn s(d: &D) { put("a.json", &serde_json::to_string(d).unwrap()); }
