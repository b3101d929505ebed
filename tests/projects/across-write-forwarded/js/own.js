import fs from "node:fs";
const put = (...all) => fs.writeFileSync(...all);
export function a(f, s) { put(f, JSON.stringify(s)); } // SITE
export function b(f, s) { const args = [f, JSON.stringify(s)]; fs.writeFileSync(...args); } // SITE
export function c(s, ...where) { fs.writeSync(fs.openSync(...where, "w"), JSON.stringify(s)); } // SITE
