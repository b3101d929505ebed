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
fn relay() -> Result<String, String> { Ok(load()?) }
fn more() {
    if let Err(problem) = relay() { sink(problem); } // SITE
    match Event::Login(source()) { Event::Other(text) => sink(text), _ => {} }
    let (mut one, mut other) = (source(), String::new());
    std::mem::swap(&mut one, &mut other);
    sink(one);
    sink(other); // SITE
    let shared = Arc::new(Mutex::new(Vec::new()));
    shared.clone().lock().unwrap().push(source());
    sink(shared); // SITE
}
