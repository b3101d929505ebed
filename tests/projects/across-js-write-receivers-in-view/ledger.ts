import fs from "node:fs";
import debounce from "lodash/debounce";

export enum File {
  Prefs = "prefs.json",
  Notes = "notes.md",
}

export class Book {
  static shared: Book;
  static only() {
    if (!Book.shared) Book.shared = new Book();
    return Book.shared;
  }
  opened() {
    return this;
  }
  push(text) {
    fs.writeFileSync("book", text);
  }
  toString() {
    return JSON.stringify(this);
  }
}

let lazy;
export const shared = () => (lazy ??= new Book());
export const injected = (options) => options.book ?? new Book();

export function pick(kind) {
  switch (kind) {
    case "paper":
      const book = new Book();
      return book;
  }
}

export namespace Disk {
  export function put(file, text, options) {
    fs.writeFileSync(file, text, { encoding: "utf8", ...options });
  }
}

export const soon = debounce((file, text) => fs.writeFileSync(file, text), 100);
