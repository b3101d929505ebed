import fs from "node:fs";

export const put = (file, text) => fs.writeFileSync(file, text);
