const fs = require("fs");

var Client = (module.exports = function () {
  this.places = require("./places.js");
  this.prepare(this.places); // SITE
  this.claim(this.places);
});

Client.prototype.prepare = function (places) {
  fs.writeFileSync(places.CONF, "{}");
};

Client.prototype.claim = function (places) {
  fs.writeFileSync(places.PID, "0");
};
