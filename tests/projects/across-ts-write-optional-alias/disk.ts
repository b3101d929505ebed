import fs from "node:fs";
export class Disk { put(f: string, t: string) { fs.writeFileSync(f, t); } }
