import fs from "node:fs";
export const put = (...all) => fs.writeFileSync(...all);
export function put2(file, ...rest) { return fs.writeFileSync(file, ...rest); }
export function emit({ out, state }) { out.write(JSON.stringify(state)); }
export function emit2(options) { options.out.write(JSON.stringify(options.state)); }
export function paths(dir) { return [`${dir}/a.json`, `${dir}/b.txt`]; }
export const raw = (file, text) => fs.writeFileSync(file, text);
export const retrying = (...all) => { try { raw(...all); } catch { raw(...all); } };
export const shift = (...all) => fs.renameSync(...all);
export const append = (...all) => fs.writeFileSync(...all, { flag: "a" });
