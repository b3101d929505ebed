import fs from "fs";
import path from "path";
import { put, reset } from "./disk.js";
export function store(file) { put(file, render()); }
export function wipe(file) { reset(file); }
export function inHome(name) { put(path.join(HOME, name), render()); }
export function replace(file) { reset(file + ".next"); fs.renameSync(file + ".next", file); }
