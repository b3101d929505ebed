import fs from "node:fs";
export interface Store { save(file: string, text: string): void }
export class DiskStore implements Store { save(file: string, text: string) { fs.writeFileSync(file, text); } }
export function makeStore(): Store { return new DiskStore(); }
export const shared: Store = new DiskStore();
