"use strict";
var __importDefault = (this && this.__importDefault) || function (mod) { return mod && mod.__esModule ? mod : { default: mod }; };
const fs_1 = require("fs");
const graceful = __importDefault(require("graceful-fs"));
var _fs = _interopRequireDefault(require("node:fs"));
const { promisify } = require("util");
const { promises: { writeFile: deep } } = require("fs");
const atomicfile = require("./atomicfile");
const { stringify } = JSON;
const write = promisify(fs_1.writeFile);
let optional;
try { optional = require("graceful-fs"); } catch { optional = require("fs"); }
function _interopRequireDefault(e) { return e && e.__esModule ? e : { default: e }; }
function lazy() { const data = require("fs"); return data; }

exports.all = async function (file, state, options) {
  (0, fs_1.writeFileSync)(file, JSON.stringify(state)); // SITE
  graceful.default.writeFileSync(file, JSON.stringify(state)); // SITE
  _fs.default.writeFileSync(file, JSON.stringify(state)); // SITE
  await write(file, stringify(state)); // SITE
  await deep(file, JSON.stringify(state)); // SITE
  optional?.writeFileSync?.(file, JSON.stringify(state)); // SITE
  lazy()["writeFileSync"](file, JSON.stringify(state)); // SITE
  require("fs").promises.writeFile(file, JSON.stringify(state)); // SITE
  fs_1.writeFileSync.call(fs_1, file, JSON.stringify(state)); // SITE
  import("node:fs").then(({ writeFileSync: put }) => put(file, JSON.stringify(state))); // SITE
  fs.writeFileSync(file, JSON.stringify(state)); // SITE
  writeFileSync(file, JSON.stringify(state)); // SITE
  await Deno.writeTextFile(file, JSON.stringify(state)); // SITE
  await Bun.write(file, JSON.stringify(state)); // SITE
  await Deno.writeFile(file, new TextEncoder().encode(JSON.stringify(state))); // SITE

  await Deno.writeTextFile(file, JSON.stringify(state), { append: true });
  await Bun.write(Bun.stdout, JSON.stringify(state));
  atomicfile.writeFileSync(file, JSON.stringify(state));
  (options.fs ?? fs_1).writeFileSync(file, JSON.stringify(state));
  {
    const JSON = options.codec;
    fs_1.writeFileSync(file, JSON.stringify(state));
  }
};
exports.defaulted = (file, state, put = fs_1.writeFileSync) => put(file, JSON.stringify(state));
