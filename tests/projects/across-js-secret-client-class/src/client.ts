export default class Client {
  private token: string;
  readonly host: string;
  constructor(host: string) {
    this.host = host;
    this.token = process.env.SERVICE_TOKEN ?? "";
  }
  header(): string {
    return `Bearer ${this.token}`;
  }
  describe(): string {
    return `client for ${this.host}`;
  }
}
