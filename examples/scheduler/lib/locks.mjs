import { closeSync, openSync, writeFileSync, writeSync } from "node:fs";

export function acquireScheduleLock(scheduleLock) {
  const body = { pid: process.pid, since: Date.now() };
  writeFileSync(scheduleLock, JSON.stringify(body), { flag: "wx" });
}

export function claimJob(job) {
  const claim = openSync(`${job.file}.claim`, "wx");
  writeSync(claim, JSON.stringify({ pid: process.pid }));
  closeSync(claim);
}
