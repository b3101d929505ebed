export class Tree {
  changes = {};
  put(path, content) {
    this.changes[path] = content;
  }
  list() {
    return Object.values(this.changes);
  }
}
