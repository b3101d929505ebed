import { put } from "@shop/disk";

export const save = (file: string, state: object) => put(file, JSON.stringify(state)); // SITE
