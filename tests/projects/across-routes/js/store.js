import fs from "node:fs";
export class Store { keep(file, text) { fs.writeFileSync(file, text); } }
const store = new Store();
export function getStore() { return store; }
export class App { constructor() { this.store = new Store(); } }
export const encode = (row) => JSON.stringify(row);
export function add(file, text, flag) { fs.writeFileSync(file, text, { flag }); }
export function stage(file, text) { fs.writeFileSync(file + ".n", text); return file + ".n"; }
export const stateDir = () => home + "/tmp";
