import { renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { OLD, beside } from "./paths.js";
import { render } from "./text.js";
export function keep(folder, state, text) {
  writeFileSync(beside("app/config.yaml"), render("yaml", state));
  writeFileSync(beside("app/config.json"), text); // SITE
  writeFileSync(join(folder, basename(OLD)), text); // SITE
  writeFileSync(join(folder, basename(OLD, ".json")), text);
  writeFileSync(join(folder, basename("a/draft.json")), text);
  renameSync(join(folder, basename("a/draft.json")), folder);
}
