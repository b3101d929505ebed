import fs from "fs";
export function put(file: string, text: string) { fs.writeFileSync(file.replace(/^~/, home).replace(/\\/g, "/"), text); }
export function putAs(file: string, text: string) { fs.writeFileSync(file.replace(/\.\w+$/, ending), text); }
