import { App, cache } from "./kit.js";
new App().rows.query("select 1"); // SITE
cache.query("select 1");
