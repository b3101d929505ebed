import { put } from "../disk.js";

put(file, JSON.stringify(state)); // SITE
