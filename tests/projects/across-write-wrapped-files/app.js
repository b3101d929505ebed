import { create } from "./disk.js";
import { begin } from "./draft.js";

export function save(path, state) {
  const { out, log } = create(path);
  out.write(JSON.stringify(state)); // SITE
  log.write(JSON.stringify(state));
  create(os.tmpdir() + "/state.tmp").out.write(JSON.stringify(state));
  const draft = begin(path);
  draft.out.write(JSON.stringify(state));
  draft.publish();
}
