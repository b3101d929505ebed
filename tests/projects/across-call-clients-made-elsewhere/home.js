import { settings } from "./kit.js";
export const home = () => settings.HOME; // SITE
export const port = () => settings.PORT;
