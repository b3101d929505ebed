import fs from "fs";
import { absolute, join, scratch } from "./deps.js";

fs.writeFileSync(join(home, "a.json"), text); // SITE
fs.writeFileSync(absolute(home, "a.json"), text); // SITE
fs.writeFileSync(join(scratch(), "a.json"), text);
