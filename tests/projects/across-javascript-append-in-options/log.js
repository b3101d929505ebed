import { ascii, stream, write } from "./disk.js";

export function record(file, event) {
  write(file, JSON.stringify(event), { append: true });
  write(file, JSON.stringify(event), { append: false }); // SITE
  stream(file, JSON.stringify(event), { append: true });
  stream(file, JSON.stringify(event)); // SITE
  ascii(file, JSON.stringify(event), { append: true }); // SITE
}

