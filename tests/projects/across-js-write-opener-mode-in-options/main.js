import { openOut } from "./disk.js";
export function save(file, s) {
  const out = openOut(file, { flags: "w" });
  out.write(JSON.stringify(s)); // SITE
  out.end();
}
