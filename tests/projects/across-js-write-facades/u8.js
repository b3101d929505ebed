import { save8 } from "./f8.js";
save8(p, JSON.stringify(s)); // SITE
