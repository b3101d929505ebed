pub trait Clock { fn now(&self) -> u64; }
pub struct System;
impl Clock for System { fn now(&self) -> u64 { std::time::SystemTime::now(); 0 } }
pub struct Fixed(pub u64);
impl Clock for Fixed { fn now(&self) -> u64 { self.0 } }
pub fn fixed() -> Box<dyn Clock> { Box::new(Fixed(0)) }
pub fn real() -> Box<dyn Clock> { Box::new(System) }
pub struct Paused { inner: System }
impl Paused { pub fn new(inner: System) -> Self { Self { inner } } }
impl Clock for Paused { fn now(&self) -> u64 { 0 } }
pub fn paused() -> impl Clock { Paused::new(System) }
pub struct Dir;
impl Dir { pub fn new() -> Self { Dir } pub fn next(&self) -> u64 { std::time::SystemTime::now(); 0 } pub fn items(&self) -> Vec<u8> { vec![] } }
pub fn ids() -> impl Iterator<Item = u8> { let d = Dir::new(); d.items().into_iter() }
pub fn count() -> Result<Fixed, Box<dyn std::error::Error>> { let s = System; Ok(Fixed(1)) }
