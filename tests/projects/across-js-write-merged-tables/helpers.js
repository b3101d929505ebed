const fs = require("fs");
const put = (file, text) => fs.writeFileSync(file, text);
module.exports = Object.assign({}, require("./frozen.js"), { put });
