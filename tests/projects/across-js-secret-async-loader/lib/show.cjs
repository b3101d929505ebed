exports.visible = ({ secret, ...rest }) => rest;
exports.dumpKey = function () {
  console.log(process.env.APP_SECRET); // SITE
};
