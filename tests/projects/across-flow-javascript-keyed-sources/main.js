import { isSet, optional, required, set } from "./env.js";
import { lookUp } from "./alias.ts";
import { setting } from "./wrapper.js";

console.log(required("API_TOKEN")); // SITE
console.log(required("PORT"));
console.log(optional("API_TOKEN", "")); // SITE
console.log(optional("PORT", "API_TOKEN"));
console.log(setting("API_TOKEN")); // SITE
console.log(isSet("API_TOKEN"));
console.log(set("API_TOKEN", ""));
console.log(lookUp("API_TOKEN")); // SITE
