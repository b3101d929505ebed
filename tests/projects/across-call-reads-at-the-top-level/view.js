import { wipe } from "./old";
export default {
  wipe() { wipe(); }, // SITE
  reset() { this.wipe(); },
};
