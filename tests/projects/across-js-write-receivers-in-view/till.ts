import fs from "node:fs";
import { app } from "electron";
import { Book, Disk, File, injected, pick, shared, soon } from "./ledger";

export function close(file, maybe: Book | undefined, books: Book[], other) {
  const text = new Book().toString();
  Book.only().opened().push(text); // SITE
  shared().push(text); // SITE
  injected(other).push(text);
  pick(file).push(text); // SITE
  maybe?.push(text); // SITE
  books.forEach((book) => book.push(text)); // SITE
  books.push(text);
  const cast = other.load() as Book;
  cast.push(text); // SITE
  Disk.put(file, text); // SITE
  Disk.put(file, text, { flag: "a" });
  soon(file, text); // SITE
  fs.writeFileSync(File.Prefs, "{}"); // SITE
  fs.writeFileSync(File.Notes, "{}");
  fs.writeFileSync(`${app.getPath("temp")}/day`, text);
}
