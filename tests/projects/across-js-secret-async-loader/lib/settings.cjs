module.exports = async function load() {
  return { region: "eu", secret: process.env.APP_SECRET };
};
