import { AuthError, denied } from "./errors";
import { report } from "./report";
export function fail() {
  report(denied(process.env.TOKEN));
  report(new AuthError(process.env.TOKEN)); // SITE
}
