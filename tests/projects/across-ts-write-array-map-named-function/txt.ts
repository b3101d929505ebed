const nl = (t: string) => t + "\n";
export const lines = (a: string[]) => a.map(nl).join("");
