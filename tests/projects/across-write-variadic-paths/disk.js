import { writeFileSync } from "node:fs";
import { join } from "node:path";

export const put = (path, text) => writeFileSync(path, text);
export const under = (root, ...parts) => join(root, ...parts);
export const listed = (root, ...parts) => join(...[root, ...parts]);
