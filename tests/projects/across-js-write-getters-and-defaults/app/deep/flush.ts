import { writeFileSync } from "node:fs";
import { Output, codec } from "../../lib/output.js";
export function flush(output: Output) {
  writeFileSync(output.path, output.getText());
}
export function note(output: Output) {
  writeFileSync("notes", output.describe());
}
export function keep(file: string, state: object, using = codec) {
  writeFileSync(file, using.encode(state)); // SITE
}
