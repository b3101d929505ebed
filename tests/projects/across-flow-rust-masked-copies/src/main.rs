mod config;

fn main() {
    let config = config::Config::load();
    println!("{:?}", config.masked());
    println!("{:?}", config.half()); // SITE
    println!("{}", config.store.key); // SITE
}
