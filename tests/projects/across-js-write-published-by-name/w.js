import { publish } from "./s.js";
export function finish(file) { publish(file); }
