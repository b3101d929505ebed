import fs from "node:fs";
export default function put(file, text) { fs.writeFileSync(file, text); }
