import { put6 } from "./f6.js";
put6(p, JSON.stringify(s)); // SITE
