import { Store, put } from "./disk.js";
export function createContext() { return { store: new Store() }; }
export function useDisk() { return { put }; }
export function useLog() { return { put }; function put(f, t) { console.log(f, t); } }
export function useAny(given) { return { put, ...given }; }
const about = { version: 1 };
export function useDescribed() { return { put, ...about }; }
