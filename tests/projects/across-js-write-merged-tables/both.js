const places = require("./table.js")(process.env.HOME);
module.exports = Object.assign({ PORT: 1 }, places);
