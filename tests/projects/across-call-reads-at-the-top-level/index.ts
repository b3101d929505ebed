import { FLAG, Old, wipe } from "./old";
export { FLAG, Old as Older };
export const kit = { wipe };
export default wipe;
