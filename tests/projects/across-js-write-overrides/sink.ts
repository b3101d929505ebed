export interface Sink {
  put(file: string, text: string): void;
}
export class Remote {
  save(state: object) {
    this.put("state", JSON.stringify(state));
  }
  put(file: string, text: string) {}
}
