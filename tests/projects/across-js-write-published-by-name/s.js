import fs from "fs";
export function publish(file) { fs.renameSync(file + ".new", file); }
export async function swap({ from, to }) { await fs.promises.rename(from, to); }
export async function wrap(file) { await publish(file); }
