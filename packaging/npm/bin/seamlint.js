#!/usr/bin/env node
// Runs the binary from the one optional dependency that npm installed for this platform.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

/**
 * Exits 2, since Node's own 1 would read as drift.
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`seamlint: ${message}`);
  process.exit(2);
}

function findBinary() {
  const name = `seamlint-${process.platform}-${process.arch}`;
  const file = process.platform === "win32" ? "seamlint.exe" : "seamlint";
  try {
    return createRequire(import.meta.url).resolve(`${name}/${file}`);
  } catch {
    return fail(`${name} is not installed; reinstall with optional dependencies, or build seamlint with cargo`);
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => fail(error.message));
child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
