export const NAMES = { api: "API_TOKEN", port: "PORT" };

export async function retry(action) {
  return await action();
}

export const apply = (value, change) => change(value);

export class Refused extends Error {
  constructor(message: string) {
    super(message);
  }
}

export class Expired extends Error {}

export function signIn(token) {
  throw new Refused(`refused ${token}`);
}

const settings = { token: process.env.API_TOKEN, region: "eu", store: { key: process.env.STORE_TOKEN } };

export function setting(name) {
  const value = settings[name];
  if (value === undefined) throw new Error(`no ${name}`);
  return value;
}

export function keyOf(name) {
  return settings[name].key;
}

export const load = (env = process.env) => env.API_TOKEN;

export let late: string;
late = process.env.API_TOKEN;

const ALIASES = { key: "token" };
export const aliased = (name) => settings[ALIASES[name] ?? name];
