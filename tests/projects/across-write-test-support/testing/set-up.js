import fs from "node:fs";
import { put } from "../disk.js";

export const setUp = (file) => put(file, JSON.stringify({}));
export const own = (file) => fs.writeFileSync(file, JSON.stringify({})); // SITE
