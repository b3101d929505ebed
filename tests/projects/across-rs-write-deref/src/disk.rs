use std::path::{Path, PathBuf};

pub struct Layout { root: PathBuf }
impl Layout {
    pub fn put(&self, file: &Path, text: &str) { std::fs::write(file, text).unwrap(); }
    pub fn state(&self) -> PathBuf { self.root.join("state.json") }
}
pub struct Session { layout: Layout }
impl std::ops::Deref for Session {
    type Target = Layout;
    fn deref(&self) -> &Layout { &self.layout }
}
pub struct Held<T>(T);
impl<T> std::ops::Deref for Held<T> {
    type Target = T;
    fn deref(&self) -> &T { &self.0 }
}
pub fn held() -> Held<Layout> { todo!() }
