import { Disk, createDisk } from "./disk";
export function first(file: string, profile: object) {
  Disk.json(file, profile);
}
export function second(file: string, profile: object) {
  const disk = createDisk();
  disk.text(file, JSON.stringify(profile)); // SITE
}
export function third(file: string, profile: object, write: (file: string, body: string) => void) {
  write(file, JSON.stringify(profile));
}
