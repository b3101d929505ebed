import fs from "fs";
export function put(p: string, t: string) { fs.writeFileSync(p, t); }
