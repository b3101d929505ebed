exports.get = () => fetch("/");
exports.list = () => exports.get();
