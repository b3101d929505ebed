import { put, putAll } from "./disk.js";

put(file, isPage ? "<hr />" : JSON.stringify(state)); // SITE
put(file, "<hr />" + JSON.stringify(state));
putAll(file, ["<hr />", JSON.stringify(state)]);
