export function requireEnv(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set`);
  return value;
}
export const hasEnv = (name: string) => process.env[name] !== undefined;
