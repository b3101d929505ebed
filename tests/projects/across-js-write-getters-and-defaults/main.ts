import { Output } from "./lib/output.js";
import { flush, note } from "./app/deep/flush.js";
export function save(path: string, state: object) {
  flush(new Output(path, JSON.stringify(state))); // SITE
  flush(new Output(path, "hello"));
  note(new Output(path, JSON.stringify(state)));
}
