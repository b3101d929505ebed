struct Pair { key: String, name: String }
enum Event { Login(String), Tick }
impl Pair {
    fn new(key: String) -> Self { Self { key, name: String::new() } }
    fn name(&self) -> &str { &self.name }
}
fn load() -> Result<String, String> { if odd() { Err(source()) } else { Ok("plain".into()) } }
fn run() -> Result<(), String> {
    let pair = Pair::new(source());
    sink(pair.name());
    sink(Pair::name(&pair));
    sink(&pair.key); // SITE
    let hidden = Pair { key: "***".into(), ..pair };
    sink(hidden);
    match load() {
        Ok(text) => sink(text),
        Err(problem) => sink(problem), // SITE
    }
    sink(load()?);
    if let Event::Login(key) = Event::Login(source()) { sink(key); } // SITE
    let found = loop { if odd() { break source(); } };
    sink(found); // SITE
    let mut line = source();
    let borrowed = &mut line;
    *borrowed = "plain".into();
    sink(line);
    let mut keys = Vec::new();
    keys.push(source());
    sink(keys.len());
    sink(keys.iter().map(|key| key.trim()).collect::<Vec<_>>()); // SITE
    Ok(())
}
