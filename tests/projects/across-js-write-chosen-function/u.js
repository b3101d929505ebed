import { put1, put2 } from "./disk.js";
put1(p, JSON.stringify(s)); // SITE
put2(p, JSON.stringify(s)); // SITE
