import { Utils } from "./f7.js";
Utils.write(p, JSON.stringify(s)); // SITE
