import { writeFile, rename } from "node:fs/promises";
export class FileStore {
  constructor(private readonly file: string) {}
  async put(text: string): Promise<void> {
    await writeFile(this.file, text);
  }
  async commit(text: string): Promise<void> {
    const next = `${this.file}.next`;
    await writeFile(next, text);
    await rename(next, this.file);
  }
}
