import * as fs from "fs";

function put(file: string, text: string, flag = "w") {
  fs.writeFileSync(file, text, { flag });
}
function relay(file: string, text: string) {
  put(file, text);
}
function putAtomically(file: string, text: string) {
  const next = `${file}.${process.pid}`;
  put(next, text);
  fs.renameSync(next, file);
}
function dumpInto(fd: number, state: unknown) {
  fs.writeSync(fd, JSON.stringify(state));
}
function stage(file: string, state: unknown) {
  fs.writeFileSync(file, JSON.stringify(state));
}
export function save(file: string, state: unknown) {
  fs.writeFileSync(file, JSON.stringify(state)); // SITE
}
function publish(from: string, to: string) {
  fs.renameSync(from, to);
}
function withFile(file: string, use: (fd: number) => void) {
  use(fs.openSync(file, "w"));
}
function again(file: string, text: string, left: number): void {
  if (left) again(file, text, left - 1);
  else fs.writeFileSync(file, text);
}

export function callers(file: string, state: unknown) {
  relay(file, JSON.stringify(state)); // SITE
  again(file, JSON.stringify(state), 2); // SITE
  dumpInto(fs.openSync(file, "w"), state); // SITE
  withFile(file, (opened) => fs.writeSync(opened, JSON.stringify(state))); // SITE
  relay(file, "plain");
  put(file, JSON.stringify(state), "a");
  putAtomically(file, JSON.stringify(state));
  dumpInto(1, state);
  save(file, state);
}
export function stagedByHelpers(file: string, state: unknown) {
  stage(file + ".next", state);
  publish(file + ".next", file);
}
export function renamesAnotherPath(file: string, other: string, state: unknown) {
  fs.writeFileSync(file, JSON.stringify(state)); // SITE
  fs.renameSync(other, file + ".old");
}
export function renamesInTheOtherArm(file: string, state: unknown) {
  if (state) fs.writeFileSync(file, JSON.stringify(state)); // SITE
  else fs.renameSync(file, "gone");
}
export function renamesOnFinish(file: string, state: unknown) {
  const next = file + "~";
  const stream = fs.createWriteStream(next);
  stream.on("finish", () => fs.renameSync(next, file));
  stream.end(JSON.stringify(state));
}
export class Staged {
  private readonly draft: string;
  constructor(private readonly file: string) {
    this.draft = `${this.file}.next`;
  }
  write(state: unknown) {
    fs.writeFileSync(this.draft, JSON.stringify(state));
  }
  commit() {
    fs.renameSync(this.draft, this.file);
  }
}
export function stagesAFolder(folder: string, state: unknown, deps: any) {
  const next = folder + ".new";
  fs.writeFileSync(`${next}/manifest.json`, JSON.stringify(state));
  (deps.renameSync ?? fs.renameSync)(next, folder);
}
export function stagesSeveral(files: string[], state: unknown) {
  const staged = [];
  for (const file of files) {
    const next = file + ".new";
    fs.writeFileSync(next, JSON.stringify(state));
    staged.push([next, file]);
  }
  for (const [from, to] of staged) fs.renameSync(from, to);
}
export function loadOrCreate(file: string, aside: string, rows: string[]) {
  if (!fs.existsSync(file)) {
    fs.writeFileSync(file, rows.reduce((all, row) => all + JSON.stringify(row), "")); // SITE
    return;
  }
  fs.renameSync(file, aside);
}
export function quarantines(file: string, state: unknown) {
  fs.writeFileSync(file, JSON.stringify(state)); // SITE
  fs.renameSync(file, file + ".corrupt");
}
