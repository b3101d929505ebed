import fs from "fs";
const plain = (f, t) => fs.writeFileSync(f, t);
const dry = (f, t) => console.log(f, t);
export const put1 = process.env.DRY ? dry : plain;
export const put2 = process.env.WET ? plain : dry;
