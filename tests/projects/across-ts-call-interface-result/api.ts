import fs from "fs";
export class Store { constructor() { fs.mkdirSync("x"); } }
export interface Ports { open(): Store }
