const fs = require("fs");
var disk = (module.exports = {});
disk.put = (file, text) => fs.writeFileSync(file, text);
