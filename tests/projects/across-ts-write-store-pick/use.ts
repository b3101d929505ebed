import { Store } from "./store";
export const run = (s: object, x: Pick<Store, "put">) => x.put(JSON.stringify(s)); // SITE

