export default { token: process.env.T };
