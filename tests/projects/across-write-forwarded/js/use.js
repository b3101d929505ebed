import fs from "node:fs";
import { put, put2, emit, emit2, paths, retrying, shift, append } from "./disk.js";
export function a(f, s) { put(f, JSON.stringify(s)); } // SITE
export function b(f, s) { put2(f, JSON.stringify(s), "utf8"); } // SITE
export function b2(f, s) { put2(f, JSON.stringify(s), { flag: "a" }); }
export function c(f, state) { emit({ out: fs.createWriteStream(f), state }); } // SITE
export function d(f, state) { const out = fs.createWriteStream(f); emit2({ out, state }); } // SITE
export function e(d, t) { const [j] = paths(d); fs.writeFileSync(j, t); } // SITE
export function g(f, s) { retrying(f, JSON.stringify(s)); } // SITE
export function h(f, s) { put(f, "hello"); }
export function i(f, s) { put(f + ".tmp", JSON.stringify(s)); fs.renameSync(f + ".tmp", f); }
export function j(f, s) { raw2(f + ".next", JSON.stringify(s)); shift(f + ".next", f); }
function raw2(...all) { fs.writeFileSync(...all); }
export function k(f, s) { raw2(f + ".next", JSON.stringify(s)); shift(f, f + ".old"); } // SITE
export function l(f, t) { put("a.json", t); } // SITE
export function m(f, s) { put("a.html", JSON.stringify(s)); }
export function n(state) { emit({ out: process.stdout, state }); }
export function o(f, s) { append(f, JSON.stringify(s)); }
