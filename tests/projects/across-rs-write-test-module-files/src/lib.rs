#[cfg(test)]
mod fixtures;
#[cfg(any(test, feature = "kit"))]
pub mod kit;
#[cfg(test)]
mod shared;
#[cfg(test)]
#[path = "fake.rs"]
mod store;
#[cfg(not(test))]
mod store;
