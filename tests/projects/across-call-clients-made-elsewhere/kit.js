import { Pool } from "pg";
import pino from "pino";
export class App { constructor() { this.rows = new Pool(); } }
export const log = pino();
export const settings = process.env;
export const cache = new Map();
