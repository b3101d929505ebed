import { getPool, getLog, getOther, later, App } from "./kit.js";
getPool().query("a"); // SITE
getLog().info("a"); // SITE
getOther().query("a"); // SITE
later.query("a"); // SITE
const app = new App();
app.out.write("a"); // SITE
app.db.query("a"); // SITE
app.second.query("a"); // SITE
app.third.query("a"); // SITE
App.shared.query("a"); // SITE
app.log.info("a"); // SITE
app.files.rmSync("a"); // SITE
