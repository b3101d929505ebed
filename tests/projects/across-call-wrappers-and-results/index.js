export { log as audit } from "./log.js";
