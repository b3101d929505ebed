import { log } from "./log";
log.info(process.env.K); // SITE

