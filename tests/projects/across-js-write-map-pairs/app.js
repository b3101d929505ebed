import fs from "node:fs";
export function save(name, state) {
  const files = new Map();
  files.set(name, JSON.stringify(state));
  for (const [file, text] of files) fs.writeFileSync(file, text); // SITE
}

