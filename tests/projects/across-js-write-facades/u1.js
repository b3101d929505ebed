import { io1 } from "./f1.js";
io1.write(p, JSON.stringify(s)); // SITE
