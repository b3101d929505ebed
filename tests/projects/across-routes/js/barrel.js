import save from "./index.js";
save(file, JSON.stringify(a)); // SITE
