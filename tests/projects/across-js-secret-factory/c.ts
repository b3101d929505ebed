export class Client { constructor(public name: string, public headers: any) {}
  dump() {
    console.log(this.headers); // SITE
  }
}
export function make() { return new Client("n", { auth: process.env.K }); }
export function show(c: Client) {
  console.log(c.headers); // SITE
}
