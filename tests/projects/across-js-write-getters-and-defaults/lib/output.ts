export class Output {
  constructor(public path: string, public text: string) {}
  getText() { return this.text; }
  describe() { return `wrote ${this.text}`; }
}
export const codec = { encode: (state: object) => JSON.stringify(state) };
