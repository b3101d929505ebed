import { storage } from "./storage.js";
storage.save(p, JSON.stringify(s)); // SITE
