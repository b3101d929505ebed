const fs = require("fs");
module.exports = function (f, t) { fs.writeFileSync(f, t); };
