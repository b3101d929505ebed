export { default } from "./vault.js";
