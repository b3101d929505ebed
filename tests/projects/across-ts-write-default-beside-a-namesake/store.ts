import fs from "fs";
class Store { save(p: string, t: string) { fs.writeFileSync(p, t); } }
const store = new Store();
export const save = (t: string) => store.save(process.argv[2], t);
export default store;
