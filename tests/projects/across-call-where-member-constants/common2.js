exports.API = "http://a";
