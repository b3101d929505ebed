pub struct Hosts;
impl Hosts {
    pub const PLAIN: &str = "http://a";
    pub const SAFE: &str = "https://a";
}
