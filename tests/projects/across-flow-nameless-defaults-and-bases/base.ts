export class Base { constructor() { this.token = process.env.TOKEN; this.name = "base"; } }
