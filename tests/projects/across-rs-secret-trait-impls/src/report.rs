pub trait Note { fn note(&self, text: &str); }
pub struct Console;
pub struct Quiet;
impl Note for Console {
    fn note(&self, text: &str) { println!("{text}"); }
}
impl Note for Quiet {
    fn note(&self, _text: &str) {}
}
