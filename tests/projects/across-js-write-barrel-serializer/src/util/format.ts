export const pretty = (value: unknown): string => JSON.stringify(value, null, 2) + "\n";
export const page = (value: unknown): string => `<html><script>window.DATA = ${JSON.stringify(value)};</script></html>`;
