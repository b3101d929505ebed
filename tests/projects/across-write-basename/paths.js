import { basename, dirname, join } from "node:path";
export const beside = (file) => join(dirname(file), basename(file));
export const OLD = "/tmp/old/state.json";
