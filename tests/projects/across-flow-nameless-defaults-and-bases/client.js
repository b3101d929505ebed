class Client { constructor() { this.token = process.env.TOKEN; } }
module.exports = new Client();
