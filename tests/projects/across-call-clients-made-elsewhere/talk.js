import { log } from "./kit.js";
log.warn("late"); // SITE
