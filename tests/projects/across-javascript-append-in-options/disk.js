import fs from "node:fs";

export function write(file, text, { append = false } = {}) {
  fs.writeFileSync(file, text, { flag: append ? "a" : "w" });
}

export function stream(file, text, options = {}) {
  fs.createWriteStream(file, { flags: options.append ? "a" : "w" }).end(text);
}

export function ascii(file, text, { append }) {
  fs.writeFileSync(file, text, { encoding: append ? "ascii" : "utf8" });
}

export function near(file, event) {
  write(file, JSON.stringify(event), { append: true });
  write(file, JSON.stringify(event)); // SITE
}
