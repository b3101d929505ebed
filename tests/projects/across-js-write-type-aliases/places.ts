interface Place { name: string }
export interface Places { main: Place }
export function places(): Places {
  return { main: { name: "state.json" } };
}
