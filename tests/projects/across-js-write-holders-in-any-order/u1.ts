import { App } from "./app";
export function f(a: App) { a.zone.store.save(p, JSON.stringify(s)); } // SITE
