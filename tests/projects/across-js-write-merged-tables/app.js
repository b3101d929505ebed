const fs = require("fs");
const plain = require("./plain.js");
const called = require("./called.js");
const both = require("./both.js");
const spread = require("./spread.js");
const frozen = require("./frozen.js");
const named = require("./named.mjs");
const helpers = require("./helpers.js");

fs.writeFileSync(plain.PREFS, "{}"); // SITE
fs.writeFileSync(called.PREFS, "{}"); // SITE
fs.writeFileSync(both.PREFS, "{}"); // SITE
fs.writeFileSync(spread.PREFS, "{}"); // SITE
fs.writeFileSync(frozen.PREFS, "{}"); // SITE
fs.writeFileSync(named.places.PREFS, "{}"); // SITE
fs.writeFileSync(named.frozen.PREFS, "{}"); // SITE
fs.writeFileSync(helpers.PREFS, "{}"); // SITE
fs.writeFileSync(require("./table.js")("/srv").PREFS, "{}"); // SITE
fs.writeFileSync(Object.assign({}, { PREFS: "prefs.json" }).PREFS, "{}"); // SITE
fs.writeFileSync(plain.LOG, "{}");
fs.writeFileSync(both.LOG, "{}");
helpers.put("state", JSON.stringify(1)); // SITE
require("./more.js").put("state", JSON.stringify(1)); // SITE
require("./stiff.js").put("state", JSON.stringify(1)); // SITE
