import { Store } from "./store";
export class Zone { store = new Store(); }
export class App { zone = new Zone(); }
export class Area { store = new Store(); }
export class Root { area = new Area(); }
