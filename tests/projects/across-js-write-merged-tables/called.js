module.exports = require("./table.js")(process.env.HOME);
