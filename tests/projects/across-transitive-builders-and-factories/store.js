import fs from "node:fs";

export function createStore() {
  return { read: () => fs.readFileSync("a"), name: () => "a" };
}
