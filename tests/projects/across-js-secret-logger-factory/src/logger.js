export function createLogger(scope) {
  return {
    warn: (...parts) => console.warn(scope, ...parts),
    trace: () => {},
  };
}
