import { put } from "./disk";
import { lines } from "./txt";
export function run(p: string, rows: object[]) {
  put(p, lines(rows.map((r) => JSON.stringify(r)))); // SITE
}

