export function required(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set`);
  return value;
}

export const optional = (name, fallback) => process.env[name] ?? fallback;

export const isSet = (name) => process.env[name] !== undefined;

export function set(name, value) {
  process.env[name] = value;
}
