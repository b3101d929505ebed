const load = require("./lib/settings.cjs");
const { visible, dumpKey } = require("./lib/show.cjs");
async function main() {
  const settings = await load();
  dumpKey();
  console.log(visible(settings));
  console.log(settings.region);
  console.log(settings); // SITE
}
main();
