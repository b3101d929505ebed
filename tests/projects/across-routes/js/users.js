import fs from "node:fs";
import { App, add, encode, getStore, stage } from "./store.js";
getStore().keep(file, JSON.stringify(a)); // SITE
new App().store.keep(file, JSON.stringify(a)); // SITE
fs.writeFileSync(file, rows.map(encode).join("\n")); // SITE
add(file, JSON.stringify(a), "w"); // SITE
add(file, JSON.stringify(a), "a");
export function publish(file) { fs.renameSync(stage(file, JSON.stringify(a)), file); }
