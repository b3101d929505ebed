import fs from "node:fs";

export function put(file, text) {
  fs.writeFileSync(file, text);
}

export class Store {
  save(file, text) {
    put(file, text);
  }
}

export const store = new Store();
