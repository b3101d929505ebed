import fs from "node:fs";
import { promisify } from "./promise.js";

const writeFile = promisify(fs.writeFile);

export const put = (file, text) => writeFile(file, text);
