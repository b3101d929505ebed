import fs from "node:fs";
export function writeLines(file, ...lines) { fs.writeFileSync(file, lines.join("\n")); }
export function writeArr(file, lines) { fs.writeFileSync(file, lines.join("\n")); }
