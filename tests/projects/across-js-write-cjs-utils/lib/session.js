const files = require("./files");
const { writeText: put } = require("./files.js");
exports.persist = function (file, journal, session) {
  files.writeText(file, JSON.stringify(session)); // SITE
  files.appendLine(journal, JSON.stringify(session));
};
exports.stamp = function (dir, body) {
  put(`${dir}/pid.txt`, String(process.pid));
  put(`${dir}/manifest.json`, body); // SITE
};
