function load() { return { token: process.env.TOKEN, port: 80 }; }
export default load() as Settings;
