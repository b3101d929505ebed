import { Child } from "./ctx";
export function f(a: Child) { a.store.save(p, JSON.stringify(s)); } // SITE
