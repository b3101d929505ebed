import { join } from "node:path";
import { listed, put, under } from "./disk.js";

const near = (...parts) => join("state", ...parts);

export function cache(root, text) {
  put(near("bin", "a.json"), text); // SITE
  put(under(root, "bin", "b.json"), text); // SITE
  put(listed(root, "bin", "c.json"), text); // SITE
  put(listed(root, "c.json", "notes.txt"), text);
}
