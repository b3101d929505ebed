import { createWriteStream } from "node:fs";
export function openFresh(file) {
  return createWriteStream(file);
}
export function openJournal(file) {
  return createWriteStream(file, { flags: "a" });
}
export function send(out, value) {
  out.write(JSON.stringify(value));
}
