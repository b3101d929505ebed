import { Disk } from "./disk";
type D = Disk | undefined;
export function save(d: D, f: string, s: object) { d?.put(f, JSON.stringify(s)); } // SITE
