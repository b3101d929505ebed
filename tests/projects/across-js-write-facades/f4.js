import { Store } from "./disk.js";
export function createContext() { const store = new Store(); return { store }; }
