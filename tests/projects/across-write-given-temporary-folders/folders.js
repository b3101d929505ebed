import fs from "fs";

export const withTempDir = (use) => use(fs.mkdtempSync("job"));
export const withHome = (use) => use(process.env.HOME);
