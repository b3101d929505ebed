import os from "node:os";
import path from "node:path";
const ROOT = path.join(os.homedir(), ".notes");
export const INDEX = path.join(ROOT, "index.json");
export const README = path.join(ROOT, "README.md");
export const files = { tags: path.join(ROOT, "tags.json"), log: path.join(ROOT, "run.log") };
export const noteFile = (id: string) => path.join(ROOT, `${id}.json`);
