import fs from "node:fs";
export const put = (file, text) => fs.writeFileSync(file, text);
export const putAll = (file, parts) => fs.writeFileSync(file, parts.join("\n"));
export const putEach = (file, ...parts) => putAll(file, parts);
