import fs from "node:fs";
export function openOut(file, flags = "a") {
  return fs.createWriteStream(file, { flags });
}
