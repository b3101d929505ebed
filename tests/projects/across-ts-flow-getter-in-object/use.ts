import { cfg } from "./cfg";
console.log(cfg.token); // SITE

