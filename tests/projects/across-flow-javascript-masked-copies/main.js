import { config, masked } from "./config.js";

const settings = config;
console.log(masked(settings));
console.log(masked({ ...settings, other: process.env.API_TOKEN })); // SITE
console.log(settings.store.key); // SITE
