import { Sink } from "./sink";
export function save(file: string, s: object) {
  const sink = new Sink(file);
  sink.flag = "w";
  sink.write(JSON.stringify(s)); // SITE
}
