import { useDisk } from "./f5.js";
const { put } = useDisk();
put(p, JSON.stringify(s)); // SITE
