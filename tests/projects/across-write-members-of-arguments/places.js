module.exports = { CONF: "conf.json", PID: "app.pid" };
