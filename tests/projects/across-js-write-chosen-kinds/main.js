import fs from "fs";
import { target } from "./names.js";

fs.writeFileSync(target({ kind: "page" }), text);
fs.writeFileSync(target({ kind: "json" }), text); // SITE
