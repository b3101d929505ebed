import { writeFileSync } from "node:fs";
import { INDEX, README, files, noteFile } from "./paths.js";
export function pull(id: string, body: string) {
  writeFileSync(INDEX, body); // SITE
  writeFileSync(README, body);
  writeFileSync(files.tags, body); // SITE
  writeFileSync(files.log, body);
  writeFileSync(noteFile(id), body); // SITE
}
