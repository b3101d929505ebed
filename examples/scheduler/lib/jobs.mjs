import { writeFileSync } from "node:fs";
import { writeJsonAtomic } from "./fs-atomic.mjs";

export function saveQueue(file, queue) {
  writeJsonAtomic(file, queue);
}

export function saveLastRun(file, run) {
  const body = JSON.stringify(run);
  writeFileSync(file, body);
}
