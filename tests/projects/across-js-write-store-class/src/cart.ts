import { FileStore } from "./store";
export async function saveCart(file: string, cart: object) {
  const store = new FileStore(file);
  await store.put(JSON.stringify(cart)); // SITE
}
export async function commitCart(file: string, cart: object) {
  const store = new FileStore(file);
  await store.commit(JSON.stringify(cart));
}
export async function saveNote(file: string) {
  await new FileStore(file).put("closed for lunch");
}
