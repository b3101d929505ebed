import { wipe } from "./old";
export = { wipe };
