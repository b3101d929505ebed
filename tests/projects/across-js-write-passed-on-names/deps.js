import fs from "fs";
import { promisify } from "util";

export { join, resolve as absolute } from "path";
export { tmpdir as scratch } from "os";
export const disk = { put: fs.writeFileSync };
export default { keep: promisify(fs.writeFile) };
