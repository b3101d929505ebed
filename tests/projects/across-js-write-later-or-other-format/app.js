import { keep, lock, put, render, writer } from "./disk.js";

export function save(file, state, text) {
  put("config.yaml", render("yaml", state));
  put("config.yaml", JSON.stringify(state)); // SITE
  put(file, render("json", state)); // SITE
  const held = lock("state.json");
  held.commit(text); // SITE
  lock("other.json").release();
  keep("kept.json", text); // SITE
  const write = writer("more.json");
  write(text); // SITE
}
