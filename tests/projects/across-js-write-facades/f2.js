import { put } from "./disk.js";
export const io2 = { put };
