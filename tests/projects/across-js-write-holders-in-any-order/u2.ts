import { Root } from "./app";
export function f(a: Root) { a.area.store.save(p, JSON.stringify(s)); } // SITE
