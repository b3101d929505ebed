export class Report {
  constructor(out) {
    this.out = out;
  }
  finish() {
    this.out.write(JSON.stringify(this.rows));
  }
  generate(lines) {
    lines.on("close", this.finish.bind(this));
  }
  greet() {
    this.out.write("hello");
  }
}

function writerOfUsers() {
  return (user, out) => out.write(JSON.stringify(user));
}

export function exportUser(user, options) {
  options.writeUser ??= writerOfUsers();
  options.writeUser(user, options.out);
}
