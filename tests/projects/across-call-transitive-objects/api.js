export const api = { get() { return fetch("/"); }, list() { return this.get(); }, name() { return "api"; } };
function make() { return { get() { return fetch("/"); }, name() { return "client"; } }; }
export const client = make();
