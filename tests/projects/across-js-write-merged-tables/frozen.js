module.exports = Object.freeze({ PREFS: "prefs.json", LOG: "run.log" });
