export function greet(name) {
  const smile = "🙂"; console.log(smile, name);
  return name == "é";
}

export function part(name) {
  return name;
}
