import fs from "node:fs";
import { publish } from "./disk.js";
export function save(file, state) {
  const next = file + ".next";
  const out = fs.createWriteStream(next);
  out.on("close", () => publish(next, file));
  out.end(JSON.stringify(state));
}
export function tooEarly(file, state) {
  const next = file + ".next";
  publish(next, file);
  fs.writeFileSync(next, JSON.stringify(state)); // SITE
}

