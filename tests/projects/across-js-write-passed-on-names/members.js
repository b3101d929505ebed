import deps, { disk } from "./deps.js";

disk.put(file, JSON.stringify(state)); // SITE
deps.keep(file, JSON.stringify(state)); // SITE
