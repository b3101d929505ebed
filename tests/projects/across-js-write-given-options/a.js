import { log, log2, log3, log4, log5, log6, log7, put, put2, openLog } from "./disk.js";
export function a(f, s, o, enc) {
  log(f, JSON.stringify(s), "utf8");
  log(f, JSON.stringify(s), { encoding: "utf8" });
  log(f, JSON.stringify(s), { mode: 0o600 });
  log(f, JSON.stringify(s), o);
  log(f, JSON.stringify(s), undefined);
  log2(f, JSON.stringify(s), "utf8");
  log2(f, JSON.stringify(s), enc);
  log3(f, JSON.stringify(s), { mode: 0o600 });
  log3(f, JSON.stringify(s), o);
  log4(f, JSON.stringify(s), o);
  log5(f, JSON.stringify(s), { mode: 1 });
  log5(f, JSON.stringify(s), {});
  log5(f, JSON.stringify(s), o);
  log6(f, JSON.stringify(s), { mode: 1 });
  log6(f, JSON.stringify(s), {});
  log7(f, JSON.stringify(s), undefined);
  log7(f, JSON.stringify(s), null);
  put(f, JSON.stringify(s), { flag: "a" });
  put2(f, JSON.stringify(s), { flag: "a" }); // SITE
}
