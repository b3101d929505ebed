import fs from "node:fs";

export const create = (path) => ({ out: fs.createWriteStream(path), log: process.stdout });
