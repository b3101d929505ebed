import fs from "node:fs";
export function publish(draft, file) { fs.renameSync(draft, file); }
