export const render = (format, state) => (format === "yaml" ? toYaml(state) : JSON.stringify(state));
