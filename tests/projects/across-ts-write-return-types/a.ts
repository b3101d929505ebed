import type { createDisk } from "./disk";
export function save(d: ReturnType<typeof createDisk>, f: string, s: object) { d.put(f, JSON.stringify(s)); } // SITE
