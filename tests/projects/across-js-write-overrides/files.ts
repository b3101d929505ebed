import { writeFile } from "node:fs/promises";
export const put = (file: string, text: string) => writeFile(file, text);
