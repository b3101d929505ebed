import { Ro } from "./ctx";
export function f(a: Ro) { a.store.save(p, JSON.stringify(s)); } // SITE
