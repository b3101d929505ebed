import { io2 } from "./f2.js";
io2.put(p, JSON.stringify(s)); // SITE
