import { renameSync, writeFileSync } from "node:fs";

export function writeJsonAtomic(file, value) {
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, JSON.stringify(value, null, 2) + "\n");
  renameSync(draft, file);
}
