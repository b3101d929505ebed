export function report(error: Error) {
  console.error("failed:", error);
}
