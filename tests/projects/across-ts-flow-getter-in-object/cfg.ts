export const cfg = { get token() { return process.env.T; } };
