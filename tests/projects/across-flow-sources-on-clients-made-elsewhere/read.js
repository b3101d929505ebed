import safe from "./index.js";
console.log(safe.read("db")); // SITE
console.log(safe.list("db"));
