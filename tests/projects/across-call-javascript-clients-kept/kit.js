import { Pool } from "pg";
import pino from "pino";
import fs from "fs";
let pool;
export function getPool() {
  if (!pool) pool = new Pool();
  return pool;
}
let lazy;
export const getLog = () => (lazy ??= pino());
let other = null;
export function getOther() { other = other || new Pool(); return other; }
export let later;
export function init() { later = new Pool(); }
export class App {
  constructor() { this.out = process.stdout; this.db = new Pool(); this.files = fs; }
  connect() { this.second = new Pool(); }
  get third() { return (this._third ??= new Pool()); }
  static shared = new Pool();
  log = pino();
}
