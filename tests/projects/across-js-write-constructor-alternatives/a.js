import fs from "fs";
import { Out, Dest } from "./far.js";
export function a(p, s) { const o = new Out(p, "a", true); fs.writeFileSync(o.file, JSON.stringify(s), { flag: o.flag }); } // SITE
export function b(p, s) { const o = new Dest("x.tmp", p); fs.writeFileSync(o.path, JSON.stringify(s)); } // SITE
