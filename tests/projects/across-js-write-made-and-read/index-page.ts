import { Page } from "./page.js";
class IndexPage extends Page {}
export function indexOf(state: object) { return new IndexPage("index", JSON.stringify(state)); }
