import { type Disk } from "./disk";
export function save(d: Disk, f: string, s: object) { d.put(f, JSON.stringify(s)); } // SITE

