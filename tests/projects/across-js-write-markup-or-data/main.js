import { put, putAll, putEach } from "./disk.js";

put(file, isPage ? "<hr />" : JSON.stringify(state)); // SITE
put(file, "<hr />" + JSON.stringify(state));
putAll(file, ["<hr />", JSON.stringify(state)]);
putEach(file, "<hr />", JSON.stringify(state));
