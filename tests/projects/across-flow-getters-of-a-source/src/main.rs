mod env;
fn main() {
    println!("{}", env::setting("API_TOKEN")); // SITE
    println!("{}", env::setting("PORT"));
}

