import { required } from "./env.js";

export function setting(name) {
  return required(name);
}
