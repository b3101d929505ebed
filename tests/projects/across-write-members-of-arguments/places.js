const own = { PID: "app.pid" };
const shared = { CONF: "conf.json" };

module.exports = Object.assign(own, shared);
