import fs from "node:fs";
import { Remote, Sink } from "./sink";
export class Other implements Remote, Sink {
  put(file: string, text: string) {
    fs.writeFileSync(file, text);
  }
}
export const remote = new Remote();
export function patched() {
  return Object.assign(new Remote(), { put: (file: string, text: string) => fs.writeFileSync(file, text) });
}

