const { writeFileSync, appendFileSync, mkdirSync } = require("fs");
const path = require("path");
function writeText(file, text) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text, "utf8");
}
function appendLine(file, text) {
  appendFileSync(file, text + "\n");
}
module.exports = { writeText, appendLine };
