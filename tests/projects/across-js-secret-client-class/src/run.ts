import Api from "./client";
export function run() {
  const api = new Api("billing");
  console.debug(api.describe());
  console.debug(api.header()); // SITE
}
