import { context } from "./fields";
console.log(context().service.token); // SITE
console.log(context().service.name);
