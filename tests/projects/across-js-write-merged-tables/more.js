const fs = require("fs");
function put(file, text) {
  fs.writeFileSync(file, text);
}
Object.assign(module.exports, { put });
