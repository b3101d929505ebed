export { renameSync as publish } from "fs";
