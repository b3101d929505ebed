export const redact = (s: string) => s.slice(0, 2) + "***";
export const quote = (s: string) => `"${s}"`;
