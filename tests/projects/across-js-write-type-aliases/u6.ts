import { ctx } from "./ctx";
ctx.services.store.save(p, JSON.stringify(s)); // SITE
