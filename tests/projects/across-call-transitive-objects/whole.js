module.exports = { get() { return fetch("/"); }, list() { return this.get(); } };
