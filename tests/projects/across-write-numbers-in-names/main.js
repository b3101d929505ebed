import { put } from "./disk.js";
put(1, JSON.stringify(state));
