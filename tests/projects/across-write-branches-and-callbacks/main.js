import fs from "node:fs";
import { greet, render, renderLater } from "./text.js";

export function byFormat(file, state, format) {
  let text;
  switch (format) {
    case "json":
      text = render(state);
      break;
    default:
      text = "";
  }
  fs.writeFileSync(file, text); // SITE
}

export function byLabel(file, state) {
  let text;
  found: {
    text = render(state);
    if (text) break found;
    text = "";
  }
  fs.writeFileSync(file, text); // SITE
}

export function later(file, state) {
  renderLater(state, (error, text) => fs.writeFileSync(file, text)); // SITE
  greet(state, (error, text) => fs.writeFileSync(file, text));
}

export function byDefault(file, state, serialize = render) {
  fs.writeFileSync(file, serialize(state)); // SITE
}
