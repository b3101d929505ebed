import { config } from "./config";
export function start() {
  console.log("starting", config.name);
  console.log("api", config.stripe.version);
  console.log("key", config.stripe.key); // SITE
  console.error(JSON.stringify(config)); // SITE
}
