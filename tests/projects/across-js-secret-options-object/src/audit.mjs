export function audit({ action, detail, credentials }) {
  console.log(action, detail);
  return Boolean(credentials);
}
