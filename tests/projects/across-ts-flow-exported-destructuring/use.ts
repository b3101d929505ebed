import { KEY } from "./cfg";
console.log(KEY); // SITE

