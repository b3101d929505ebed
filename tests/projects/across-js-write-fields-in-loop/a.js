import fs from "node:fs";
import { Job } from "./d.js";
export function f(s) {
  let job = new Job("a.json", "w");
  while (s.more()) {
    fs.writeFileSync(job.path, JSON.stringify(s), { flag: job.flag }); // SITE
    job = new Job(job.path, job.flag);
  }
}
