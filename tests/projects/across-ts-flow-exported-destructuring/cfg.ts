export const { KEY = "" } = process.env;
