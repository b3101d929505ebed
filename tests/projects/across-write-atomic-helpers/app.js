import { overwrite, publish, put } from "./disk.js";

export function save(file, state, atomic) {
  put(file, JSON.stringify(state), { atomic: true });
  put(file, JSON.stringify(state), { atomic: false }); // SITE
  put(file, JSON.stringify(state), { atomic }); // SITE
  put(file, JSON.stringify(state), { atomic: true, ...state.options }); // SITE
  put(file, JSON.stringify(state), { ...state.options, atomic: true });
  const [defaults, late, early] = [{ atomic: true }, { ...state.options }, { ...state.options }];
  put(file, JSON.stringify(state), { ...defaults, ...state.options }); // SITE
  put(file, JSON.stringify(state), late); // SITE
  late.atomic = true;
  early.atomic = true;
  put(file, JSON.stringify(state), early);
  put(file, JSON.stringify(state)); // SITE
  publish(file, JSON.stringify(state));
  overwrite(file, JSON.stringify(state)); // SITE
}

function saveChecked(state, file) {
  put(file, JSON.stringify(state)); // SITE
}

export function load(state) {
  let file = null;
  saveChecked(state, file);
}

export function chart(file) {
  store(file, { atomic: true, name: "chart" });
}

function store(file, values) {
  put(file, JSON.stringify(values)); // SITE
}
