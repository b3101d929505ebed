import { Store } from "./store";
export type Deps = { store: Store };
export type Inter = { store: Store } & { x: number };
export type Ro = Readonly<{ store: Store }>;
export interface Child extends Deps { x: number }
export interface Nested { services: { store: Store } }
export interface Getter { getStore(): Store }
export function mk() { return { store: new Store() }; }
export const ctx = { services: { store: new Store() } };
