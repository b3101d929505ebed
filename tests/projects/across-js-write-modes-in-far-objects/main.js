import { Sink, put, put2 } from "./sink.js";
export function run(file, state) {
  new Sink(file, "w").save(state); // SITE
  new Sink(file).save(state);
  put(file, state, { flag: "w" }); // SITE
  put(file, state);
  put2(file, state, { flag: "w" }); // SITE
  put2(file, state);
}
