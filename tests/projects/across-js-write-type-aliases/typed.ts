import fs from "fs";
import { places } from "./places";
fs.writeFileSync(places().main.name, text); // SITE
