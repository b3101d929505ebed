import { config } from "./index";
console.log(config.token); // SITE

