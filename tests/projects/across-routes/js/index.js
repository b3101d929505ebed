export { default } from "./put.js";
