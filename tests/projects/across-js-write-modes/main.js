import fs from "node:fs";
import { APPEND, CHANGED, EITHER, FLAGS, FOR_STREAMS, LOG, MODES, PLAIN, replaced } from "./modes.js";
export function keep(file, state) {
  fs.writeFileSync(file, JSON.stringify(state), LOG);
  fs.writeFileSync(file, JSON.stringify(state), { flag: APPEND });
  fs.writeFileSync(file, JSON.stringify(state), { flag: MODES.log });
  fs.writeFileSync(file, JSON.stringify(state), { flag: FLAGS });
  fs.writeFileSync(file, JSON.stringify(state), { flag: MODES.state }); // SITE
  fs.writeFileSync(file, JSON.stringify(state), { flag: EITHER }); // SITE
  fs.writeFileSync(file, JSON.stringify(state), PLAIN); // SITE
  fs.writeFileSync(file, JSON.stringify(state), { ...LOG, flag: "w" }); // SITE
  fs.writeFileSync(file, JSON.stringify(state), { ...LOG, mode: 0o600 });
  fs.writeFileSync(file, JSON.stringify(state), FOR_STREAMS); // SITE
  fs.createWriteStream(file, FOR_STREAMS).write(JSON.stringify(state));
  fs.writeFileSync(file, JSON.stringify(state), CHANGED); // SITE
  fs.writeFileSync(file, JSON.stringify(state), { flag: CHANGED.flag }); // SITE
  fs.writeFileSync(file, JSON.stringify(state), replaced); // SITE
}
export function restart(file, state, isFresh) {
  const options = { ...LOG };
  if (isFresh) options.flag = "w";
  fs.writeFileSync(file, JSON.stringify(state), options); // SITE
}
