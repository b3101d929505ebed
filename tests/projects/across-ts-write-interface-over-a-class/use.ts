import { Store } from "./api";
export function b(d: Store, p: string, s: object) { d.save(p, JSON.stringify(s)); } // SITE
