import { FLAG, Old, wipe } from "./old";
const page = <Old />; // SITE
const button = <button onClick={wipe} />; // SITE
const routes = { "/reset": wipe }; // SITE
if (FLAG) start(); // SITE
