import { makeStore, shared, DiskStore, type Store } from "./store";
export function a(f: string, s: object) { makeStore().save(f, JSON.stringify(s)); } // SITE
export function b(f: string, s: object) { shared.save(f, JSON.stringify(s)); } // SITE
export function c(f: string, s: object) { const st: Store = new DiskStore(); st.save(f, JSON.stringify(s)); } // SITE
export function d(st: Store, f: string, s: object) { st.save(f, JSON.stringify(s)); }
export class App { private st: Store; constructor() { this.st = new DiskStore(); }
  go(f: string) { this.st.save(f, JSON.stringify(this)); } } // SITE
