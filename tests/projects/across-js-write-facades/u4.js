import { createContext } from "./f4.js";
const { store } = createContext();
store.save(p, JSON.stringify(s)); // SITE
