export * from "./format";
export * as io from "./io";
