import fs from "node:fs";
import { applyEdits } from "jsonc-parser";
import { Tree } from "./tree.js";

export function flush(file, state, edits) {
  const tree = new Tree();
  tree.put(file, JSON.stringify(state));
  tree.list().forEach((it) => fs.writeFileSync(file, it)); // SITE
  fs.writeFileSync(file, applyEdits(state, edits)); // SITE
}
