import fs from "node:fs";
export const APPEND = "a";
export const LOG = { encoding: "utf8", flag: APPEND };
export const PLAIN = { encoding: "utf8" };
export const MODES = { log: "a", state: "w" };
export const EITHER = process.env.FRESH ? "w" : "a";
export const FLAGS = fs.constants.O_WRONLY | fs.constants.O_APPEND;
