module.exports = {
  get disk() {
    return require("./disk");
  },
};
