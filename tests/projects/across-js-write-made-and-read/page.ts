export class Page {
  text: string;
  name: string;
  constructor(name: string, text: string) { this.name = name; this.text = text; }
  getText(): string { return this.text; }
  getName(): string { return this.name; }
}
export function pageOf(state: object) { return new Page("state", JSON.stringify(state)); }
