import fs from "fs";
import {publish} from "./u.js";
export function save(p,d,io){
 const q=p+".new";
 fs.writeFileSync(q,JSON.stringify(d));
 publish(q,p);
}
