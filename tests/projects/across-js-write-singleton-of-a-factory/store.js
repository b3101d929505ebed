import fs from "node:fs";
function createStore() {
  return {
    put(file, text) { fs.writeFileSync(file, text); },
    add(file, text) { fs.appendFileSync(file, text); },
  };
}
export const store = createStore();
export default createStore();
