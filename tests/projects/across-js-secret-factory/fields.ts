export class Service { token = process.env.T; name = "mail"; }
export function context() { return { service: new Service() }; }
