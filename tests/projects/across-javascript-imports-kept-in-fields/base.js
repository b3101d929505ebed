import fs from "node:fs";
import { put, store, Store } from "./disk.js";

let lazy = null;
export function shared() {
  lazy = lazy || new Store();
  return lazy;
}

export class Base {
  constructor(options) {
    this.store = store;
    this.write = put;
    this.either = options.store ? options.store : store;
    this.replaceable = store;
    this.later = null;
  }

  start(other) {
    this.later = store;
    this.replaceable = other;
  }
}

export class Quiet extends Base {
  constructor(options) {
    super(options);
    this.write = ignore;
    this.given = options.store;
    this.given = this.given || new Store();
  }
}

function ignore() {}
