async function promises() {
  Promise.resolve(source()).then((key) => {
    sink(key); // SITE
  });
  const [first, second] = await Promise.all([source(), "plain"]);
  sink(first); // SITE
  sink(second);
}
function labels(rows) {
  let line = "none";
  outer: for (const row of rows) {
    for (const cell of row) {
      line = source();
      if (cell) break outer;
      line = "none";
    }
    sink(line);
  }
  sink(line); // SITE
}
function finallyRuns() {
  let line = "none";
  try { line = source(); if (early()) return; line = "none"; } finally { sink(line); } // SITE
  sink(line);
}
class Vault {
  #key = "none";
  set key(given) { this.#key = given; }
  get key() { return this.#key; }
  static make(key) { const made = new Vault(); made.key = key; return made; }
}
sink(Vault.make(source()).key); // SITE
sink(Vault.make("guest").key);
class Shared {
  load() { this.token = source(); }
  show() { sink(this.token); } // SITE
  other() { sink(this.name); }
}
function* keys() { yield "plain"; yield source(); }
for (const key of keys()) sink(key); // SITE
function lists() {
  const stack = ["plain"];
  stack.push(source());
  sink(stack[0]);
  sink(stack.pop()); // SITE
  sink(stack);
  const map = new Map([["a", source()], ["b", "plain"]]);
  sink(map.get("b"));
  map.delete("a");
  sink(map);
  const merged = { ...{ key: source() }, key: "***" };
  sink(merged);
  for (const name in { key: source() }) sink(name);
}
function count(n, text) { return n ? count(n - 1, text) : text; }
sink(count(9, source())); // SITE
sink(count(9, "plain"));
const curried = (a) => (b) => (c) => b;
sink(curried("a")(source())("c")); // SITE
sink(curried(source())("b")("c"));
function counter() { let n = 0; n++; if (n) sink(source()); } // SITE
function bound() { const pick = function (a, b) { return a; }.bind(null, source()); sink(pick("b")); } // SITE
class Refused extends Error { constructor(text) { super(text); } }
try { (() => { throw new Refused(source()); })(); } catch (problem) { sink(problem); } // SITE
function emptyDefault(mode) {
  switch (mode) { case 1: return; default: }
  sink(source()); // SITE
}
function options(given) {
  const all = { verbose: false, ...given };
  if (all.verbose) sink(source()); // SITE
}
function tag(texts, ...holes) { return holes[1]; }
sink(tag`a${"plain"}b${source()}`); // SITE
sink(tag`a${source()}b${"plain"}`);
new Promise((resolve, reject) => reject(source())).catch((problem) => sink(problem)); // SITE
