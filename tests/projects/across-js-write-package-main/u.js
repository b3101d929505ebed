const w = require("./pk");
w(p, JSON.stringify(s)); // SITE
