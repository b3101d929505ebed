const { API, SAFE } = require("./common.js");
fetch(API); // SITE
fetch(SAFE);
fetch(require("./common2.js").API); // SITE
