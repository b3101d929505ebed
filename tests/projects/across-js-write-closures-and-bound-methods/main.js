import fs from "node:fs";
import { Report, exportUser } from "./report.js";

export function run(file, lines, user) {
  new Report(fs.createWriteStream(file)).generate(lines); // SITE
  new Report(fs.createWriteStream(file)).greet();
  new Report(process.stdout).generate(lines);
  exportUser(user, { out: fs.createWriteStream(file) }); // SITE
  exportUser(user, { out: process.stdout });
}
