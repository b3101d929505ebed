import { Store } from "./disk.js";
const s = new Store();
export const save8 = s.save.bind(s);
