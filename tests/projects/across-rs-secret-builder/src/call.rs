use crate::client::Client;
pub fn call() {
    let client = Client::new("billing").token(std::env::var("TOKEN").unwrap());
    println!("{}", client.name());
    println!("{}", client.header()); // SITE
}
