import fs from "node:fs";
import { LOG } from "./modes.js";
export function reset(file, state) {
  LOG.flag = "w";
  fs.writeFileSync(file, JSON.stringify(state), LOG); // SITE
}
