import fs from "node:fs";
export function createDisk() { return { put(f: string, t: string) { fs.writeFileSync(f, t); } }; }
export type Disk = ReturnType<typeof createDisk>;
