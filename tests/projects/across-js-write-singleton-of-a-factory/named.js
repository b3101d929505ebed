import { store } from "./store.js";
store.put(file, JSON.stringify(state)); // SITE
store.add(file, JSON.stringify(state));
