import { chosen, plain, quiet } from "./stores.js";

chosen.save(file, JSON.stringify(state)); // SITE
plain.save(file, JSON.stringify(state)); // SITE
quiet.save(file, JSON.stringify(state));

