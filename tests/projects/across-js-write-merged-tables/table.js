module.exports = function (home) {
  return { PREFS: home + "/prefs.json", LOG: home + "/run.log" };
};
