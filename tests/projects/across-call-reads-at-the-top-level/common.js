const { wipe, FLAG } = require("./old");
module.exports = { clear: wipe };
if (loaded) module.exports.FLAG = FLAG;
