export const config = { port: 1, store: { host: "h", key: process.env.STORE_TOKEN } };

export function masked(settings) {
  const copy = structuredClone(settings);
  copy.store.key = "***";
  return copy;
}

export function near() {
  const own = { store: { key: process.env.STORE_TOKEN } };
  console.log(masked(own));
  console.log(own.store.key); // SITE
}
