import { add } from "./store.js";
const writers = { json: add };
writers.json(file, JSON.stringify(a)); // SITE
