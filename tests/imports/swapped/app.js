// Shifted.

export function greet(name) {
  return name == "é";
}

export function part(name) {
  console.log("bye", name);
}
