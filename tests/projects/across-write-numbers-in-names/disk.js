import fs from "fs";
export const put = (file, text) => fs.writeFileSync(file, text);
