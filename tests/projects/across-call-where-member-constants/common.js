module.exports = { API: "http://a", SAFE: "https://a" };
