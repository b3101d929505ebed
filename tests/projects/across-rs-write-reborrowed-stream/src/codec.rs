use std::io::Write;

pub fn encode(mut out: impl Write, state: &[u8]) {
    serde_json::to_writer(&mut out, state).unwrap();
}

pub fn line<W: Write>(out: &mut W, state: &[u8]) {
    serde_json::to_writer(&mut *out, state).unwrap();
    out.write_all(b"\n").unwrap();
}

pub fn greet(mut out: impl Write, state: &[u8]) {
    serde_json::to_writer(std::io::stdout(), state).unwrap();
    write!(&mut out, "hello").unwrap();
}

