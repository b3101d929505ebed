import { put } from "./disk.js";
export const io1 = { write: put };
