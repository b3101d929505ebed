import fs from "fs";
import { withHome, withTempDir } from "./folders.js";

withTempDir((folder) => fs.writeFileSync(`${folder}/a.json`, text));
withTempDir(() => fs.writeFileSync(`${home}/a.json`, text)); // SITE
withHome((folder) => fs.writeFileSync(`${folder}/a.json`, text)); // SITE
sensor.onTemp((reading) => fs.writeFileSync(`${reading.id}.json`, text)); // SITE
withTempLock(home, (folder) => fs.writeFileSync(`${folder}/a.json`, text)); // SITE
