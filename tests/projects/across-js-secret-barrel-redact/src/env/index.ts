export { requireEnv as need, hasEnv } from "./read";
export * from "./text";
