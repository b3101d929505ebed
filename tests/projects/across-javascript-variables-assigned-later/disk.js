import fs from "node:fs";

export class Disk {
  save(file, text) {
    fs.writeFileSync(file, text);
  }
}

export class Memory {
  save() {}
}
