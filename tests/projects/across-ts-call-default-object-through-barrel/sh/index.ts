export { default } from "../api";
