export const promisify = (act) => (...given) => new Promise((done) => act(...given, done));
