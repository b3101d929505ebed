export function target(options) {
  switch (options.kind) {
    case "page":
      return "out.html";
    default:
      return "out.json";
  }
}
