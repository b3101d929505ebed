import type { Screen, Store } from "./store";

export function save({ store, screen }: { store: Store; screen: Screen }, options: { to: Store }) {
  store.write(JSON.stringify({})); // SITE
  screen.write(JSON.stringify({}));
  options.to.write(JSON.stringify({})); // SITE
}
