import { put } from "./renamer";
export const run = (p: string, s: object) => put(p, JSON.stringify(s)); // SITE

