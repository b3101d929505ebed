import { native } from "driver";
export class Db {
  exec(query) { native(query); }
  secret() { return native(); }
  mask(text) { return text.slice(0, 2); }
}
export class Cache { exec(query) {} }
export function quote(text) { return native(text); }
