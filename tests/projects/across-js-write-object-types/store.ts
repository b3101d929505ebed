import fs from "node:fs";

export class Store {
  write(text: string) {
    fs.writeFileSync("state", text);
  }
}

export class Screen {
  write(text: string) {
    process.stdout.write(text);
  }
}
