import { put, putAs } from "./disk.js";
import { indexOf } from "./index-page.js";
import { pageOf } from "./page.js";
put(file, pageOf(state).getText()); // SITE
put(file, pageOf(state).getName());
put(file, indexOf(state).text); // SITE
put(file, indexOf(state).name);
put("~/state.json", text); // SITE
put("~/state.js", JSON.stringify(state));
putAs("state.json", text);
