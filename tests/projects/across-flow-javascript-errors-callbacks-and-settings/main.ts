import { aliased, apply, Expired, keyOf, late, load, NAMES, retry, setting, signIn } from "./kit";

const token = process.env.API_TOKEN;
console.log(await retry(async () => token)); // SITE
console.log(await retry(async () => token.length));
console.log(apply(token, (it) => it.trim())); // SITE
console.log(apply(token, (it) => it.length));
console.log(new Expired(token)); // SITE
try {
  signIn(token);
} catch (error) {
  console.log(error.message); // SITE
  console.log(error.code);
}
console.log(setting("token")); // SITE
console.log(setting("region"));
console.log(setting(anything)); // SITE
console.log(setting("store").key); // SITE
console.log(keyOf("store")); // SITE
console.log(load()); // SITE
console.log(late); // SITE
console.log(process.env[NAMES.api]); // SITE
console.log(process.env[NAMES.port]);
console.log(aliased("key")); // SITE
const masked = await retry(() => ({ token }));
masked.token = "***";
console.log(masked);
