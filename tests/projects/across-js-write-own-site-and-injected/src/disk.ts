import * as fs from "node:fs";
export class Disk {
  static json(file: string, value: unknown) {
    fs.writeFileSync(file, JSON.stringify(value)); // SITE
  }
  text(file: string, body: string) {
    fs.writeFileSync(file, body);
  }
}
export function createDisk() {
  return new Disk();
}
