pub struct Db;
impl Db { pub fn exec(&self, query: String) { driver::run(query) } }
