pub fn sized(day: &Day) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(512);
    serde_json::to_writer(&mut bytes, day);
    bytes
}

pub fn indented(day: &Day) -> String {
    let mut bytes = Vec::new();
    let formatter = serde_json::ser::PrettyFormatter::with_indent(b"    ");
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, formatter);
    day.serialize(&mut serializer).unwrap();
    String::from_utf8(bytes).unwrap()
}

pub fn lines(days: &[&Day]) -> String {
    let mut text = String::with_capacity(days.len());
    for day in days {
        writeln!(text, "{}", serde_json::to_string(day).unwrap());
    }
    text
}

pub fn cursor(day: &Day) -> Vec<u8> {
    let mut out = std::io::Cursor::new(Vec::new());
    serde_json::to_writer(&mut out, day);
    out.into_inner()
}
