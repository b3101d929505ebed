import { writeFileSync } from "node:fs";

export const put = (file: string, text: string) => writeFileSync(file, text);
