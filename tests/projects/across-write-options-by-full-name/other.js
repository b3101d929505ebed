import fs from "node:fs";
export function swap(file, state) { fs.writeFileSync(file, JSON.stringify(state)); } // SITE
