const helpers = require("./cjs");
helpers.keep(p, JSON.stringify(s)); // SITE
