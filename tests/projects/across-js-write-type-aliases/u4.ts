import { Nested } from "./ctx";
export function f(a: Nested) { a.services.store.save(p, JSON.stringify(s)); } // SITE
