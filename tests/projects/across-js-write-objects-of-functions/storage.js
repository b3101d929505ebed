import fs from "fs";
function save(f, t) { fs.writeFileSync(f, t); }
export const storage = { save };
