use crate::db;
pub fn start() {
    let dsn = std::env::var("DATABASE_URL").unwrap();
    if let Err(e) = db::check(&dsn) {
        eprintln!("{e:?}");
    }
    match db::open(&dsn) {
        Ok(()) => println!("connected"),
        Err(e) => eprintln!("{e:?}"), // SITE
    }
}
