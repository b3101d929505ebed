import fs from "node:fs";
export class Sink {
  constructor(file, flag = "a") { this.file = file; this.flag = flag; }
  save(state) { fs.writeFileSync(this.file, JSON.stringify(state), { flag: this.flag }); }
}
export function put(file, state, { flag = "a" } = {}) { fs.writeFileSync(file, JSON.stringify(state), { flag }); }
export function put2(file, state, options) { fs.writeFileSync(file, JSON.stringify(state), { flag: "a", ...options }); }
