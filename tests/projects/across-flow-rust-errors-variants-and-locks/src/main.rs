mod kit;

struct Config { token: String, port: u16 }

fn main() {
    let token = std::env::var(kit::API).unwrap();
    match kit::mapped(&token) {
        Ok(bytes) => println!("{bytes:?}"),
        Err(error) => println!("{error}"), // SITE
    }
    if let Err(error) = kit::explained(&token) {
        println!("{error}"); // SITE
    }
    if let Err(error) = kit::bailed(&token) {
        println!("{error}"); // SITE
    }
    println!("{}", kit::parsed("API_TOKEN")); // SITE
    println!("{}", kit::parsed("PORT"));
    if let Err(error) = kit::mapped(&token).context("reading").as_ref() {
        println!("{error}"); // SITE
    }
    if let Err(error) = kit::mapped(&token).map_err(anyhow::Error::from) {
        println!("{error}"); // SITE
    }
    for bytes in kit::mapped(&token).iter() {
        println!("{bytes:?}");
    }
    if let Ok(bytes) = kit::explained(&token).map(|it| it.to_vec()) {
        println!("{bytes:?}");
    }
    println!("{:?}", kit::Sealed::new(&token).as_str()); // SITE
    kit::run(kit::Command::Show(token.clone())); // SITE
    let shared = std::sync::RwLock::new(Config { token, port: 1 });
    println!("{}", shared.read().unwrap().token); // SITE
    println!("{}", shared.read().unwrap().port);
}
