import { Client } from "orm";
export { env } from "node:process";
export const db = new Client();
