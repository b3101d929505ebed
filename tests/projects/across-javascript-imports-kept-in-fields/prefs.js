import { Base, Quiet, shared } from "./base.js";

export class Prefs extends Base {
  flush(file, state) {
    this.store.save(file, JSON.stringify(state)); // SITE
    this.write(file, JSON.stringify(state)); // SITE
    this.later.save(file, JSON.stringify(state)); // SITE
    this.either.save(file, JSON.stringify(state));
    this.replaceable.save(file, JSON.stringify(state));
    shared().save(file, JSON.stringify(state)); // SITE
  }
}

new Quiet(options).write(file, JSON.stringify(state));
new Quiet(options).given.save(file, JSON.stringify(state));
