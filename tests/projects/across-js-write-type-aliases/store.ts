import fs from "fs";
export class Store { save(f: string, t: string) { fs.writeFileSync(f, t); } }
