const fs = require("node:fs");
const { promote, backup, scratch } = require("./swap.cjs");
function save(draft, live, state) {
  fs.writeFileSync(draft, JSON.stringify(state));
  promote(draft, live);
}
function saveAndCopy(live, copy, state) {
  fs.writeFileSync(live, JSON.stringify(state)); // SITE
  backup(live, copy);
}
function dump(state) {
  fs.writeFileSync(scratch("state.json"), JSON.stringify(state));
}
module.exports = { save, saveAndCopy, dump };
