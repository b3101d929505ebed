import emit from "./output.mjs";
export function finish(target, banner, stats) {
  emit({ file: target, contents: JSON.stringify(stats, null, 2) }); // SITE
  emit({ file: banner, contents: "built", label: JSON.stringify(stats) });
}
