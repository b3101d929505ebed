mod api;
mod disk;
use api::Render;
pub struct State;
impl Render for State { fn render(&self) -> String { serde_json::to_string(self).unwrap() } }
pub fn save(p: &str, s: &dyn Render) { disk::put(p, &s.render()); } // SITE
pub fn save2(p: &str, s: &impl Render) { std::fs::write(p, s.render()); } // SITE
pub fn save3(p: &str, s: Box<dyn Render>) { disk::put(p, &s.render()); } // SITE
pub fn save4(p: &str, s: Box<dyn Render>) { std::fs::write(p, &s.render()); } // SITE
