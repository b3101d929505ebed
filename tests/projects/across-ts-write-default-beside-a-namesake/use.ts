import { store } from "./index";
export function a(p: string, s: object) { store.save(p, JSON.stringify(s)); } // SITE
