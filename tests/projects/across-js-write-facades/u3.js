import { services } from "./f3.js";
services.store.save(p, JSON.stringify(s)); // SITE
