import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createHash } from "node:crypto";

const INDEX = "index.json";
const indexIn = (dir) => path.join(dir, INDEX);

export const Button = ({ file, state }) => (
  <button onClick={() => fs.writeFileSync(file, JSON.stringify(state))}>Don't stop</button> // SITE
);
export function built(file, rows) {
  let text = "";
  for (const row of rows) text += JSON.stringify(row) + "\n";
  fs.writeFileSync(file, text); // SITE
  const lines = [];
  rows.forEach((row) => lines.push(JSON.stringify(row)));
  fs.writeFileSync(file, lines.join("\n")); // SITE
  fs.writeFileSync(file, rows.map((row) => JSON.stringify(row)).join("\n")); // SITE
  fs.writeFileSync(file, rows.map(JSON.stringify).join(os.EOL)); // SITE
  fs.writeFileSync(file, lines.map((line) => line.length).join("\n"));
}
export function lastAssignment(file, state, raw) {
  let body = JSON.stringify(state);
  body = "cleared";
  fs.writeFileSync(file, body);
  if (!raw) body = JSON.stringify(state);
  fs.writeFileSync(file, body); // SITE
  if (raw) body = "a";
  else body = "b";
  fs.writeFileSync(file, body);
  if (raw) {
    body = JSON.stringify(state);
    return;
  }
  fs.writeFileSync(file, body);
  body = JSON.stringify(state);
}
export function derived(file, state) {
  const body = JSON.stringify(state);
  fs.writeFileSync(file, String(body.length));
  fs.writeFileSync(file, createHash("sha1").update(body).digest("hex"));
  fs.writeFileSync(file, `window.state = ${body};`);
  fs.writeFileSync(path.join(file, "index.html"), body);
  fs.writeFileSync(path.join(file, ".state"), body.replace(/\n/g, "\r\n")); // SITE
  Promise.resolve(body).then((text) => fs.promises.writeFile(file, text)); // SITE
}
export function paths(dir, text, attempt, isDraft) {
  fs.writeFileSync(indexIn(dir), text); // SITE
  fs.writeFileSync(`${dir}/${attempt}.json`, text); // SITE
  fs.writeFileSync(isDraft ? `${dir}/a.json.tmp` : `${dir}/a.json`, text); // SITE
  fs.writeFileSync(`${dir}/a.json.bak`, text);
  fs.writeFileSync(path.join(os.tmpdir(), INDEX), text);
  fs.writeFileSync(path.join(fs.mkdtempSync("x"), INDEX), text);
  fs.writeFileSync(1, JSON.stringify(dir));
  fs.writeFileSync("/dev/stdout", JSON.stringify(dir));
}
export class Log {
  constructor(storage, file) {
    this.file = path.join(storage.projectTempDir(), "log.json");
    this.stream = fs.createWriteStream(file);
    this.trail = fs.createWriteStream(file, { flags: "a" });
  }
  rotate() {
    fs.renameSync(this.file, `${this.file}.bak`);
  }
  save(rows, socket) {
    fs.writeFileSync(this.file, JSON.stringify(rows)); // SITE
    this.stream.end(JSON.stringify(rows)); // SITE
    this.trail.write(JSON.stringify(rows));
    socket.write(JSON.stringify(rows));
    process.stdout.write(JSON.stringify(rows));
  }
}
export async function handles(file, state, fd) {
  const handle = await fs.promises.open(file, "r+");
  await handle.writeFile(JSON.stringify(state)); // SITE
  fs.open(file, "wx", (error, opened) => fs.write(opened, JSON.stringify(state), () => {})); // SITE
  fs.writeFileSync(fs.openSync(file, "a"), JSON.stringify(state));
  fs.writeSync(fs.openSync(file, fs.constants.O_WRONLY | fs.constants.O_APPEND), JSON.stringify(state));
  fs.writeFileSync(fd, JSON.stringify(state));
}
