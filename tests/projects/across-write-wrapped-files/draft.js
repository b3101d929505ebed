import fs from "node:fs";

export function begin(path) {
  const next = `${path}.next`;
  return { out: fs.createWriteStream(next), publish: () => fs.renameSync(next, path) };
}
