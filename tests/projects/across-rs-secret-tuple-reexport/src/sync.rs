use crate::auth;
pub fn sync() {
    auth::dump();
    let (user, password) = auth::basic();
    println!("user {user}");
    if let Some(password) = password {
        println!("password {password}"); // SITE
    }
}
