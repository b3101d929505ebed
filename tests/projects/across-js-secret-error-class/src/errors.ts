export class AuthError extends Error {
  constructor(token: string | undefined) {
    super(`rejected token ${token}`);
  }
}
export function denied(token: string | undefined) {
  return new Error(token === undefined ? "no token" : "bad token");
}
