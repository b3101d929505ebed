const places = require("./table.js")(process.env.HOME);
module.exports = { PORT: 1, ...places };
