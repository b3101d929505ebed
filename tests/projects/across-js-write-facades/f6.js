import * as disk from "./disk.js";
export const { put: put6 } = disk;
