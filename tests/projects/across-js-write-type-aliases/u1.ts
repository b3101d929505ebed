import { Inter } from "./ctx";
export function f(a: Inter) { a.store.save(p, JSON.stringify(s)); } // SITE
