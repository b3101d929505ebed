const files = { PREFS: "prefs.json", LOG: "run.log" };
module.exports = Object.assign({ PORT: 1 }, files);
