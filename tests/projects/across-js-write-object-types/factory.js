import { Screen, Store } from "./store";

export function open(isVerbose) {
  const out = new Store();
  if (isVerbose) {
    const out = new Screen();
    out.write("opening");
  }
  return out;
}
