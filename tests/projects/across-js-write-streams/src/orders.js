import { openFresh, openJournal, send } from "./streams.js";
export function snapshot(file, orders) {
  const out = openFresh(file);
  send(out, orders); // SITE
  out.end();
}
export function record(file, order) {
  const out = openJournal(file);
  send(out, order);
  out.end();
}
export function respond(res, orders) {
  send(res, orders);
}
