const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
exports.promote = (from, to) => fs.renameSync(from, to);
exports.backup = (from, to) => fs.copyFileSync(from, to);
exports.scratch = (name) => path.join(os.tmpdir(), name);
