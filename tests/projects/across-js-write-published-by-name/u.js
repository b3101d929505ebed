import fs from "fs";
import { publish, swap } from "./s.js";
import { finish } from "./w.js";
export function a(p, s) { fs.writeFileSync(p + ".new", JSON.stringify(s)); publish(p); }
export function b(p, s) { const d = p + ".new"; fs.writeFileSync(d, JSON.stringify(s)); swap({ from: d, to: p }); }
export function c(p, s) { fs.writeFileSync(p + ".new", JSON.stringify(s)); finish(p); }
export function e(p, s) { const d = p + ".new"; fs.writeFileSync(d, JSON.stringify(s)); publish(p); }
export function f(p, s) { fs.writeFileSync(p + ".other", JSON.stringify(s)); finish(p); } // SITE
