use super::db::Db;
struct Shop { db: Db }
impl Shop { fn run(&self) { self.db.exec(std::env::var("A").unwrap()) } } // SITE
