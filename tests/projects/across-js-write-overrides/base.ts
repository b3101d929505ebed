export default abstract class Store {
  async save(key: string, state: object) {
    await this.queue.add(async () => {
      await this.put(`${key}.state`, JSON.stringify(state)); // SITE
    });
  }
  protected abstract put(file: string, text: string): Promise<void>;
}
