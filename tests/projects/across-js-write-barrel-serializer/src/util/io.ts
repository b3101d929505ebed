import { promises as fs } from "fs";
const raw = (file: string, text: string) => fs.writeFile(file, text);
export async function save(file: string, text: string) {
  try {
    await raw(file, text);
  } catch (cause) {
    throw new Error(`cannot write ${file}`, { cause });
  }
}
