import fs from "fs";
function put(f, t) { fs.writeFileSync(f, t); }
const api = { put };
export default api;
