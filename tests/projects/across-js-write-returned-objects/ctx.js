import { Store, put } from "./disk.js";
export function createContext() { return { store: new Store() }; }
export function useDisk() { return { put }; }
