export const URLS = { api: "http://a", safe: "https://a", old: { api: "http://b" } };
export const FROZEN = Object.freeze({ api: "http://a" });
export const CAST = { api: "http://a" } as const;
export enum Host { Plain = "http://a", Safe = "https://a" }
export class Hosts { static PLAIN = "http://a"; static SAFE = "https://a"; }
export default { api: "http://a", main: "http://a" };
export const main = "https://a";
export const local = { api: "http://a" };
local.api = process.env.API;
export const PICKED = isLocal ? CAST : { api: "https://a" };
