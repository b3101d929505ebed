import fs from "node:fs";
import { stateDir } from "./store.js";
export class Log {
  constructor() { this.file = stateDir() + "/log.json"; }
  save() { fs.writeFileSync(this.file, JSON.stringify(a)); } // SITE
}
