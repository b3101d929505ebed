import { put } from "./disk.js";
export class Utils { static write = put; }
