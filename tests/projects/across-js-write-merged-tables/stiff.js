const fs = require("fs");
module.exports = Object.freeze({
  put(file, text) {
    fs.writeFileSync(file, text);
  },
});
