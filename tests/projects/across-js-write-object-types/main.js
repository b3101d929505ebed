import { open } from "./factory.js";

open().write(JSON.stringify({})); // SITE
