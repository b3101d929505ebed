import fs from "node:fs";
export default function output({ file, contents, encoding = "utf8" }) {
  fs.writeFileSync(file, contents, { encoding });
}
