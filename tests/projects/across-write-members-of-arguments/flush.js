import fs from "node:fs";
import { Tree } from "./tree.js";

export function flush(file, state) {
  const tree = new Tree();
  tree.put(file, JSON.stringify(state));
  tree.list().forEach((it) => fs.writeFileSync(file, it)); // SITE
}
