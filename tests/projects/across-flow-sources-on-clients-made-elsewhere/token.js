import { db, env } from "./kit.js";
console.log(env.GIT_TOKEN); // SITE
console.log(env.PORT);
db.user.create(env.GIT_TOKEN); // SITE
