import fs from "node:fs";
import { create, stage } from "./disk.js";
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

export function publish(path, state) {
  const { out } = create(`${path}.next`);
  out.end(JSON.stringify(state));
  fs.renameSync(`${path}.next`, path);
}

export function publishStaged(path, state) {
  const { out, draft } = stage(path);
  out.end(JSON.stringify(state));
  fs.renameSync(draft, path);
}
