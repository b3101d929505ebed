import { audit } from "./index.js";
audit.info("late"); // SITE
