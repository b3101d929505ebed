export const render = (state) => JSON.stringify(state);

export function renderLater(state, done) {
  done(null, JSON.stringify(state));
}

export function greet(state, done) {
  done(null, "hello");
}
