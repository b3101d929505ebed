import { api, client } from "../api.js";
api.list(); // SITE
api.name();
client.get(); // SITE
client.name();
require("../common.js").list(); // SITE
require("../whole.js").list(); // SITE
