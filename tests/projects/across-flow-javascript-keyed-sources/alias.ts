const variables = process.env as Record<string, string>;

export const lookUp = (name: string) => variables[name];
