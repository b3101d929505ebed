import fs from "node:fs";
import { emit, emit2 } from "./d.js";
export function save(f, s) { const out = []; emit(out, s);
 fs.writeFileSync(f, out.join("\n")); } // SITE
export function save2(f, s) { const out = {}; emit2(out, s);
 fs.writeFileSync(f, out.text); } // SITE
