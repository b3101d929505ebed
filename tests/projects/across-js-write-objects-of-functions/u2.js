import api from "./api.js";
api.put(p, JSON.stringify(s)); // SITE
