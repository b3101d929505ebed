use crate::config::Config;
pub fn run() {
    let config = Config::from_env().expect("configuration");
    println!("starting {}", config.name);
    println!("token {}", config.token); // SITE
    eprintln!("{config:?}"); // SITE
}
