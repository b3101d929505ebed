const fs = require("fs");
function keep(f, t) { fs.writeFileSync(f, t); }
const helpers = { keep };
module.exports = helpers;
