const log = require("./lib/log");
const token = process.env.API_TOKEN;
log.info("listening");
log.info("token " + token); // SITE
log.count("token", token);
