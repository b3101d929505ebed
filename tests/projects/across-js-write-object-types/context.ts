import type { Screen, Store } from "./store";

interface Base {
  store: Store;
}

export interface Context extends Base {
  screen?: Screen;
  out: { write(text: string): void };
}

export type Services = { all: Store[] };

export interface Generic<Store> {
  store: Store;
}
