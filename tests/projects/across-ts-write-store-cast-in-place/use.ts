import { Store } from "./store";
export const run = (s: object, x: unknown) => (x as Store).put(JSON.stringify(s)); // SITE

