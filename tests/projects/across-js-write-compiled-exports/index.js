const tslib_1 = require("tslib");
tslib_1.__exportStar(require("./bundled"), exports);
var disk_1 = require("./disk");
Object.defineProperty(exports, "save", {
  enumerable: true,
  get: function () {
    return disk_1.put;
  },
});
