mod db; mod config;
use config::Config;
fn main() {
  let c = Config::load().unwrap();
  println!("{:?}", c); // SITE
  println!("{:?}", c.db); // SITE
  println!("{}", c.db.password); // SITE
  println!("{}", c.db.host);
}
