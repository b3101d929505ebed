const fs = require("fs");

var Store = function (folder) {
  this.file = folder + "/state.json";
};

Store.prototype.put = function (text) {
  fs.writeFileSync(this.file, text);
};

Store.prototype.save = function (state) {
  this.put(JSON.stringify(state)); // SITE
};
