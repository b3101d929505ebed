import fs from "node:fs";
function put(file, text) { fs.writeFileSync(file, text); }
function show(file, text) { console.log(text); }
const store = put;
export function a(file, s) {
  store(file, JSON.stringify(s)); // SITE
}
export function b(file, s, dry) {
  const write = dry ? show : put;
  write(file, JSON.stringify(s)); // SITE
}
const disk = { write: put };
export function c(file, s) {
  disk.write(file, JSON.stringify(s)); // SITE
}
export function d(file, s, write = put) {
  write(file, JSON.stringify(s));
}
