import { Ctx } from "./store";
export const run = (s: object, c: Ctx) => c.getStore().put(JSON.stringify(s)); // SITE

