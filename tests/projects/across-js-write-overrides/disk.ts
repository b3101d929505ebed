import Base from "./base";
import { put } from "./files";
export class Disk extends Base {
  protected async put(file: string, text: string) {
    await put(file, text);
  }
}
