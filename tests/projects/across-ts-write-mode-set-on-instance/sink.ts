import { writeFileSync } from "node:fs";
export class Sink {
  flag = "a";
  constructor(private file: string) {}
  write(text: string) { writeFileSync(this.file, text, { flag: this.flag }); }
}
