import { put } from "./disk.js";
export function useDisk() { return { put }; }
