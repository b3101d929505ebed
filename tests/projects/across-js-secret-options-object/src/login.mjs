import { audit } from "./audit.mjs";
export function login(user) {
  const { ADMIN_PASSWORD } = process.env;
  audit({ action: "login", detail: user, credentials: ADMIN_PASSWORD });
  audit({ action: "login", detail: `${user}:${ADMIN_PASSWORD}` }); // SITE
}
