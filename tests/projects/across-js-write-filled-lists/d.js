export function emit(out, s) { out.push(JSON.stringify(s)); }
export function emit2(out, s) { out.text = JSON.stringify(s); }
