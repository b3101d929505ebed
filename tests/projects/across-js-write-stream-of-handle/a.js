import { open } from "node:fs/promises";
export async function save(f, s) {
  const h = await open(f, "w");
  const w = h.createWriteStream();
  w.end(JSON.stringify(s)); // SITE
}
