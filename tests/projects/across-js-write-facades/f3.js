import { Store } from "./disk.js";
export const services = { store: new Store() };
