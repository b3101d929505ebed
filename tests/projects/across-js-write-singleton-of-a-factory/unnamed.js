import shelf from "./store.js";
shelf.put(file, JSON.stringify(state)); // SITE
