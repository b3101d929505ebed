import fs from "node:fs";

export const create = (path) => ({ out: fs.createWriteStream(path), log: process.stdout });

export function stage(path) {
  const draft = `${path}.part`;
  return { out: fs.createWriteStream(draft), draft };
}
