import { writeLines, writeArr } from "./out.js";
export function a(f, s) { writeLines(f, "export default", JSON.stringify(s)); }
export function b(f, s) { writeLines(f, "<script>", JSON.stringify(s), "</script>"); }
export function c(f, s) { writeArr(f, ["<script>", JSON.stringify(s), "</script>"]); }
export function d(f, s) { writeLines(f, "# Report", "```", JSON.stringify(s), "```"); }
export function e(f, s) { writeLines(f, "", JSON.stringify(s)); } // SITE
