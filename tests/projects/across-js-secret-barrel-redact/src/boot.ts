import { need, hasEnv, redact, quote } from "./env";
const password = need("DB_PASSWORD");
console.info(hasEnv("DB_PASSWORD"));
console.info(redact(password));
console.info(quote(password)); // SITE
