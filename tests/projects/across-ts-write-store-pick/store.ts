import fs from "fs";
export class Store {
  constructor(private f = "state") {}
  put(t: string) { fs.writeFileSync(this.f, t); }
}
