export { default as config } from "./cfg";
