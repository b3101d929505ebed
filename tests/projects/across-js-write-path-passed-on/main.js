import { seed, stamp } from "./disk.js";
import { inHome, replace, store, wipe } from "./middle.js";
store("state.json"); // SITE
wipe("state.json"); // SITE
inHome("state.json"); // SITE
seed(folder, "state.json"); // SITE
seed("state.json", "notes.txt");
stamp("state.json");
replace("state.json");
store("notes.txt");
