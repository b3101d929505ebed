import { Cache, Db, quote } from "./db";
new Db().exec(process.env.A); // SITE
new Cache().exec(process.env.A);
class Shop {
  constructor(private db: Db) {}
  run() { this.db.exec(process.env.A); } // SITE
}
function show(db: Db) { console.log(db.secret()); } // SITE
function hide(db: Db) { console.log(db.mask(process.env.A)); }
console.log(quote(process.env.A)); // SITE
