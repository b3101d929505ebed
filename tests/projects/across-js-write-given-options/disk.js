import fs from "node:fs";
export function log(file, text, options) { fs.appendFileSync(file, text, options); }
export function log2(file, text, enc = "utf8") { fs.appendFileSync(file, text, enc); }
export function log3(file, text, opts) { fs.writeFileSync(file, text, { flag: "a", ...opts }); }
export function log4(file, text, opts) { fs.writeFileSync(file, text, { ...opts, flag: "a" }); }
export function openLog(file, opts = { flags: "a" }) { return fs.createWriteStream(file, opts); }
export function log5(file, text, opts = {}) { fs.writeFileSync(file, text, { flag: opts.flag ?? "a" }); }
export function log6(file, text, {flag = "a"} = {}) { fs.writeFileSync(file, text, { flag }); }
export function put(file, text, opts) { fs.writeFileSync(file, text, { flag: "w", ...opts }); }
export function put2(file, text, opts) { fs.writeFileSync(file, text, { ...opts, flag: "w" }); }
export function log7(file, text, flag) { fs.writeFileSync(file, text, { flag: flag || "a" }); }
