import { writeFileSync } from "node:fs";
import { dump } from "js-yaml";

export const put = (file, text) => writeFileSync(file, text);
export const render = (format, state) => (format === "yaml" ? dump(state) : JSON.stringify(state));
export const store = (file, state) => put(file, render(file.split(".").pop(), state)); // SITE

export function lock(file) {
  return { commit: (text) => writeFileSync(file, text), release() {} };
}

export function writer(file) {
  return (text) => writeFileSync(file, text);
}

export function keep(file, text) {
  const flush = () => writeFileSync(file, text);
  setInterval(flush, 1000);
  return { flush };
}
