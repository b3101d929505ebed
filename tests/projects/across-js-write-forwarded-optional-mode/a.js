import { log, log2 } from "./d.js";
export function record(p, s, flag) { log(p, JSON.stringify(s), flag); }
export function record2(p, s, { flag } = {}) { log2(p, JSON.stringify(s), { flag }); }
