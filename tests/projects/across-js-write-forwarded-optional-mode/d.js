import fs from "fs";
export function log(p, t, flag = "a") { fs.writeFileSync(p, t, { flag }); }
export function log2(p, t, { flag = "a" } = {}) { fs.writeFileSync(p, t, { flag }); }
