const fs = require("fs");
var bundled_exports = {};
__export(bundled_exports, { keep: () => keep });
module.exports = __toCommonJS(bundled_exports);
function keep(file, text) {
  fs.writeFileSync(file, text);
}
