import fs from "fs";
export function put(f, t) { fs.writeFileSync(f, t); }
export class Store { save(f, t) { fs.writeFileSync(f, t); } }
