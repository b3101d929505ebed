function line(level, message) {
  console.log(`[${level}] ${message}`);
}
module.exports = {
  info(message) {
    line("info", message);
  },
  count(label, value) {
    line("info", `${label}: ${value.length}`);
  },
};
