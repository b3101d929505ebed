import { Base } from "./base";
import settings from "./settings";
console.log(settings.token); // SITE
console.log(settings.port);
console.log(require("./client").token); // SITE
class Page extends Base {
  show() { console.log(this.token); } // SITE
  greet() { console.log(this.name); }
}
