import fs from "fs";
export class Store { put(p: string, t: string) { fs.writeFileSync(p, t); } }
export const all: Store[] = [];
