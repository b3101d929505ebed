import fs from "fs";
export class Receipt {}
export class Base { save(p: string, t: string) { fs.writeFileSync(p, t); return new Receipt(); } }
export interface Store extends Base { save(p: string, t: string): Receipt }
