export function Old() { return <b />; }
export function wipe() {}
export const FLAG = true;
