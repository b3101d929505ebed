import fs from "fs";
import path from "path";
export function put(file, text) { fs.writeFileSync(file, text); }
export function reset(file) { fs.writeFileSync(file, "{}"); }
export function seed(folder, name) { fs.writeFileSync(path.join(folder, name), template()); }
export function stamp(folder) { fs.writeFileSync(path.join(folder, "stamp.txt"), "done"); }
