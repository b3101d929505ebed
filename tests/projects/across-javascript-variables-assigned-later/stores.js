import { Disk, Memory } from "./disk.js";

export let chosen;
if (process.env.CI) {
  chosen = new Memory();
} else {
  chosen = new Disk();
}

export let plain;
plain = new Disk();

export let quiet;
try {
  let plain = new Disk();
  quiet = new Memory();
} catch (quiet) {
  quiet = new Disk();
}
