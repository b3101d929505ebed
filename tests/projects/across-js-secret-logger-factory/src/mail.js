import { createLogger } from "./logger.js";
const out = createLogger("mail");
export function connect() {
  const pass = process.env.SMTP_PASSWORD;
  out.warn("connecting");
  out.trace(pass);
  out.warn("login failed", pass); // SITE
}
