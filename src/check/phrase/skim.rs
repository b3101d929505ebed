//! Rules out a built-in regular expression by its spelling. Parsing them all takes longer than checking a message.
//!
//! It knows only the syntax that those use, and a test holds it to them: no nested class, and `(?x)` only at the start.

/// Whether the text has each literal that a match needs, in whatever order.
pub fn may_match(regex: &str, text: &str) -> bool {
    let lower = regex.contains("(?i").then(|| text.to_ascii_lowercase());
    let has = |literal: &[u8]| {
        let literal = String::from_utf8_lossy(literal);
        lower.as_ref().map_or_else(|| text.contains(&*literal), |it| it.contains(&literal.to_ascii_lowercase()))
    };
    Skim { rest: regex.as_bytes(), is_spaced: regex.starts_with("(?x)"), has: &has, literal: Vec::new() }.group(true)
}

struct Skim<'a> {
    rest: &'a [u8],
    is_spaced: bool,
    has: &'a dyn Fn(&[u8]) -> bool,
    /// The plain characters since the last thing that was not one.
    literal: Vec<u8>,
}

impl Skim<'_> {
    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn skip_past(&mut self, end: u8) {
        while let Some(byte) = self.next().filter(|it| *it != end) {
            if byte == b'\\' && end == b']' {
                self.next();
            }
        }
    }

    fn is_optional(&self) -> bool {
        matches!(self.rest, [b'?' | b'*', ..] | [b'{', b'0', ..])
    }

    /// Reads to the end of a group. Without `matters` it searches for nothing.
    fn group(&mut self, matters: bool) -> bool {
        let (mut any, mut all) = (false, matters);
        loop {
            let byte = self.next();
            let plain = match (byte, self.rest) {
                (Some(b'\\'), [it, ..]) if !it.is_ascii_alphanumeric() => self.next(),
                (Some(b'#'), _) if self.is_spaced => None,
                (Some(b' ' | b'\n'), _) if self.is_spaced => continue,
                (Some(b'\\' | b'(' | b')' | b'[' | b'{' | b'|' | b'.' | b'^' | b'$' | b'?' | b'*' | b'+'), _) => None,
                _ => byte,
            };
            if let Some(plain) = plain {
                self.literal.push(plain);
                if !self.is_optional() {
                    continue;
                }
                let start = self.literal.iter().rposition(|it| it & 0xC0 != 0x80);
                self.literal.truncate(start.unwrap_or(0));
            }
            all = all && (self.literal.is_empty() || (self.has)(&self.literal));
            self.literal.clear();
            match byte {
                _ if plain.is_some() => {}
                None | Some(b')') => return any || all,
                Some(b'|') => (any, all) = (any || all, matters && !any && !all),
                Some(b'(') => {
                    if self.rest.starts_with(b"?") {
                        let flags = self.rest.iter().take_while(|it| !b":)".contains(it)).count();
                        self.rest = self.rest[flags..].strip_prefix(b":").unwrap_or(&self.rest[flags..]);
                    }
                    all = (self.group(all) || self.is_optional()) && all;
                }
                Some(b'\\') if self.next() == Some(b'x') => self.rest = self.rest.get(2..).unwrap_or_default(),
                Some(b'[') => self.skip_past(b']'),
                Some(b'{') => self.skip_past(b'}'),
                Some(b'#') => self.skip_past(b'\n'),
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use regex_syntax::hir::{Class, Hir, HirKind};

    use super::*;

    #[test]
    fn a_text_needs_every_literal_of_some_alternative() {
        let table = [
            (r"\bNO_(?:REPLY|RESPONSE)", "REPLY NO_", true),
            (r"\bNO_(?:REPLY|RESPONSE)", "NO_ reply", false),
            (r"(?i)<Think>|\[x\]", "<THINK>", true),
            (r"colou?r(?:ed)?[)|]\x27", "colo r", true),
            (r"colou?r(?:ed)?[)|]\x27", "col r", false),
            ("(?x) a\\ b # c|\n d", "a b d", true),
            ("(?x) a\\ b # c|\n d", "ab d", false),
            ("aé?b+c{0,2}", "ba", true),
        ];
        for (regex, text, expected) in table {
            assert_eq!(may_match(regex, text), expected, "{regex} in {text}");
        }
    }

    fn sample(regex: &Hir, random: &mut fastrand::Rng) -> Vec<u8> {
        match regex.kind() {
            HirKind::Literal(literal) => literal.0.to_vec(),
            HirKind::Class(Class::Bytes(class)) => vec![random.choice(class.ranges()).unwrap().start()],
            HirKind::Class(Class::Unicode(class)) => random.choice(class.ranges()).unwrap().start().to_string().into(),
            HirKind::Capture(group) => sample(&group.sub, random),
            HirKind::Repetition(it) => {
                let times = it.max.unwrap_or(u32::MAX).min(it.min + random.u32(..2));
                (0..times).flat_map(|_| sample(&it.sub, random)).collect()
            }
            HirKind::Concat(parts) => parts.iter().flat_map(|it| sample(it, random)).collect(),
            HirKind::Alternation(choices) => sample(random.choice(choices).unwrap(), random),
            HirKind::Empty | HirKind::Look(_) => Vec::new(),
        }
    }

    #[test]
    fn no_match_of_a_built_in_expression_is_ruled_out() {
        let (mut random, mut seen) = (fastrand::Rng::with_seed(1), 0);
        for (_, file) in include!(concat!(env!("OUT_DIR"), "/built_in_rules.rs")) {
            let file: toml::Table = file.parse().unwrap();
            for phrase in file.get("phrases").and_then(|it| it.as_array()).into_iter().flatten() {
                let raw = phrase.get("raw").and_then(|it| it.as_array()).into_iter().flatten().map(|it| (it, true));
                for (written, is_raw) in raw.chain(phrase.get("regex").map(|it| (it, false))) {
                    let written = written.as_str().unwrap();
                    let parsed = super::super::expression::parse(written, is_raw).unwrap();
                    for _ in 0..200 {
                        let text = String::from_utf8_lossy(&sample(&parsed, &mut random)).into_owned();
                        assert!(may_match(written, &text), "{written} in {text:?}");
                    }
                    seen += 1;
                }
            }
        }
        assert!(seen > 50);
    }
}
