import { put } from "../disk.js";

export const setUp = (file) => put(file, JSON.stringify({}));
