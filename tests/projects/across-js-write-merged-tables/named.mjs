import table from "./table.js";
export const places = table("/srv");
export const frozen = Object.freeze({ PREFS: "prefs.json", LOG: "run.log" });
