const { keep, save } = require("./index");
const lazy = require("./lazy");

exports.close = (file, day) => {
  keep(file, JSON.stringify(day)); // SITE
  save(file, JSON.stringify(day)); // SITE
  lazy.disk.put(file, JSON.stringify(day)); // SITE
  save(file, "closed");
};
