import { createStore } from "../store.js";

export function decide() {
  const store = createStore(); // SITE
  store.read(); // SITE
  store.name();
}
