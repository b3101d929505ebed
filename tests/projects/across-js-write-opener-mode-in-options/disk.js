import fs from "node:fs";
export function openOut(file, opts = {}) {
  return fs.createWriteStream(file, { flags: opts.flags ?? "a" });
}
