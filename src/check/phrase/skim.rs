//! Rules out a built-in regular expression by its spelling. Parsing them all takes longer than checking a message.
//!
//! It knows only the syntax that those use, and a test holds it to them: no nested class, and `(?x)` only at the start.

use memchr::memmem::Finder;

/// A text that many expressions are asked about.
pub struct Text<'t> {
    written: &'t str,
    lowered: String,
    /// A Bloom filter of its runs of three bytes, in lower case. It spares the search for most literals.
    trigrams: [u64; 512],
}

impl<'t> Text<'t> {
    pub fn new(written: &'t str) -> Self {
        let mut trigrams = [0; 512];
        written.as_bytes().array_windows().map(bit_of).for_each(|(word, bit)| trigrams[word] |= bit);
        Self { written, lowered: written.to_ascii_lowercase(), trigrams }
    }

    fn may_have(&self, literal: &[u8]) -> bool {
        literal.array_windows().map(bit_of).all(|(word, bit)| self.trigrams[word] & bit != 0)
    }

    /// Whether it has the literals that a match needs, in their order, and side by side where the expression has them so.
    pub fn may_match(&self, regex: &str) -> bool {
        let ignores_case = regex.contains("(?i");
        let text = if ignores_case { &self.lowered } else { self.written }.as_bytes();
        let mut skim = Skim {
            rest: regex.as_bytes(),
            is_spaced: regex.starts_with("(?x)"),
            ignores_case,
            text,
            whole: self,
            literal: Vec::with_capacity(64),
        };
        skim.group(&Ends::From(0)).first().is_some()
    }
}

fn bit_of(&[a, b, c]: &[u8; 3]) -> (usize, u64) {
    let hash = (u32::from_le_bytes([a, b, c, 0]) | 0x20_2020).wrapping_mul(0x9E37_79B1) >> 17;
    (hash as usize / 64, 1 << (hash % 64))
}

/// Where in the text what has been read of the expression may end.
#[derive(Clone)]
enum Ends {
    At(Vec<usize>),
    From(usize),
}

/// A literal that is in a text so often is taken to be anywhere after its first place.
const MOST_PLACES: usize = 6;

const NOWHERE: Ends = Ends::At(Vec::new());

impl Ends {
    fn first(&self) -> Option<usize> {
        match self {
            Self::At(all) => all.iter().min().copied(),
            Self::From(first) => Some(*first),
        }
    }

    fn or_later(&self) -> Self {
        self.first().map_or(NOWHERE, Self::From)
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::At(none), other) | (other, Self::At(none)) if none.is_empty() => other,
            (Self::At(mut all), Self::At(more)) => {
                all.extend(more);
                all.sort_unstable();
                all.dedup();
                Self::At(all)
            }
            (ours, theirs) => ours.first().into_iter().chain(theirs.first()).min().map_or(NOWHERE, Self::From),
        }
    }
}

struct Skim<'a> {
    rest: &'a [u8],
    is_spaced: bool,
    ignores_case: bool,
    text: &'a [u8],
    whole: &'a Text<'a>,
    /// The one that was read last.
    literal: Vec<u8>,
}

impl<'a> Skim<'a> {
    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn take_while(&mut self, holds: impl Fn(u8) -> bool) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.iter().take_while(|&&it| holds(it)).count());
        taken
    }

    /// Gives what it has skipped before `end`.
    fn skip_past(&mut self, end: u8) -> &'a [u8] {
        let all = self.rest;
        while let Some(byte) = self.next().filter(|it| *it != end) {
            if byte == b'\\' && end == b']' {
                self.next();
            }
        }
        &all[..(all.len() - self.rest.len()).saturating_sub(1)]
    }

    /// Reads up to the `|` or `)` that ends an alternative.
    fn skip_choice(&mut self) {
        let mut open = 0;
        loop {
            self.take_while(|it| !matches!(it, b'\\' | b'(' | b')' | b'[' | b'#') && (open > 0 || it != b'|'));
            let Some(&byte) = self.rest.first().filter(|it| open > 0 || !matches!(it, b'|' | b')')) else { return };
            self.next();
            match byte {
                b'\\' => _ = self.next(),
                b'(' => open += 1,
                b')' => open -= 1,
                b'[' => _ = self.skip_past(b']'),
                b'#' if self.is_spaced => _ = self.skip_past(b'\n'),
                _ => {}
            }
        }
    }

    /// Reads to the end of a group.
    fn group(&mut self, start: &Ends) -> Ends {
        let (mut others, mut ends) = (NOWHERE, start.clone());
        loop {
            if ends.first().is_none() {
                self.skip_choice();
            }
            if self.literal() {
                ends = self.past(ends, &self.literal);
                continue;
            }
            let (atom, byte) = (self.rest, self.next());
            let once = match byte {
                None | Some(b')') => return others.or(ends),
                Some(b'|') => {
                    others = others.or(std::mem::replace(&mut ends, start.clone()));
                    continue;
                }
                Some(b'(') => {
                    if self.rest.starts_with(b"?") {
                        self.take_while(|it| !matches!(it, b':' | b')'));
                        self.rest = self.rest.strip_prefix(b":").unwrap_or(self.rest);
                    }
                    self.group(&ends)
                }
                Some(b'[') => {
                    let class = self.skip_past(b']');
                    self.past_class(&ends, class)
                }
                Some(b'\\') => self.past_escape(&ends),
                Some(b'.') => ends.or_later(),
                Some(b'^' | b'$') => continue,
                Some(first) if first.is_ascii() => self.past(ends.clone(), &[self.folded(first)]),
                Some(_) => {
                    let length = 1 + self.take_while(|it| it & 0xC0 == 0x80).len();
                    self.past(ends.clone(), &atom[..length])
                }
            };
            ends = self.repeated(ends, once);
        }
    }

    fn folded(&self, byte: u8) -> u8 {
        if self.ignores_case { byte.to_ascii_lowercase() } else { byte }
    }

    /// Reads the plain ASCII characters that are next, short of one with a quantifier. Says whether there are any.
    fn literal(&mut self) -> bool {
        self.literal.clear();
        loop {
            let (byte, rest) = match *self.rest {
                [b' ' | b'\n', ..] if self.is_spaced => {
                    self.next();
                    continue;
                }
                [b'#', ..] if self.is_spaced => {
                    self.skip_past(b'\n');
                    continue;
                }
                [b'\\', byte, ref rest @ ..] if byte.is_ascii_punctuation() || byte == b' ' => (byte, rest),
                [] | [b'\\' | b'(' | b')' | b'[' | b'|' | b'.' | b'^' | b'$' | 128.., ..] => break,
                [byte, ref rest @ ..] => (byte, rest),
            };
            if matches!(rest, [b'?' | b'*' | b'+' | b'{', ..]) {
                break;
            }
            self.literal.push(self.folded(byte));
            self.rest = rest;
        }
        !self.literal.is_empty()
    }

    /// Reads a quantifier, if one is next.
    fn repeated(&mut self, before: Ends, once: Ends) -> Ends {
        let ends = match self.rest {
            [b'?', ..] => before.or(once),
            [b'*', ..] | [b'{', b'0', ..] => before.or_later(),
            [b'+' | b'{', ..] => once.or_later(),
            _ => return once,
        };
        if self.next() == Some(b'{') {
            self.skip_past(b'}');
        }
        self.rest = self.rest.strip_prefix(b"?").unwrap_or(self.rest);
        ends
    }

    fn past(&self, ends: Ends, literal: &[u8]) -> Ends {
        let mut starts = match ends {
            Ends::At(mut all) => {
                all.retain(|&it| self.text.get(it) == literal.first() && self.text[it..].starts_with(literal));
                all
            }
            Ends::From(_) if !self.whole.may_have(literal) => return NOWHERE,
            Ends::From(first) => {
                let finder = Finder::new(literal);
                let next = |from: usize| Some(from + finder.find(&self.text[from..])?);
                let found: Vec<_> = std::iter::successors(next(first), |&it| next(it + 1)).take(MOST_PLACES).collect();
                if found.len() == MOST_PLACES {
                    return Ends::From(found[0] + literal.len());
                }
                found
            }
        };
        starts.iter_mut().for_each(|it| *it += literal.len());
        Ends::At(starts)
    }

    fn past_escape(&mut self, ends: &Ends) -> Ends {
        match self.next() {
            Some(b'A') => Ends::At(Vec::from_iter(ends.first().filter(|it| *it == 0))),
            Some(b'b' | b'z') => ends.clone(),
            Some(b'n') => self.past(ends.clone(), b"\n"),
            Some(b'x') => {
                self.rest = self.rest.get(2..).unwrap_or_default();
                ends.or_later()
            }
            Some(byte) if !byte.is_ascii_alphanumeric() => self.past(ends.clone(), &[byte]),
            _ => ends.or_later(),
        }
    }

    /// A class that is negated or has an escape may be anything. Characters beyond ASCII are not told apart.
    fn past_class(&self, ends: &Ends, class: &[u8]) -> Ends {
        let Some(first) = ends.first() else { return NOWHERE };
        if self.ignores_case || class.starts_with(b"^") || class.contains(&b'\\') {
            return Ends::From(first);
        }
        let mut has = [false; 129];
        class.iter().for_each(|&it| has[usize::from(it.min(128))] = true);
        for range in class.windows(3).filter(|it| it[1] == b'-') {
            (range[0].min(128)..=range[2].min(128)).for_each(|it| has[usize::from(it)] = true);
        }
        let is_in = |at: usize| self.text.get(at).is_some_and(|&it| has[usize::from(it.min(128))]);
        let found = match ends {
            Ends::At(all) => all.iter().copied().filter(|&it| is_in(it)).min(),
            Ends::From(_) => (first..self.text.len()).find(|&it| is_in(it)),
        };
        found.map_or(NOWHERE, |it| Ends::From(it + 1))
    }
}

#[cfg(test)]
mod tests {
    use regex_automata::meta::Regex;
    use regex_syntax::hir::{Class, Hir, HirKind};

    use super::*;

    #[test]
    fn a_text_needs_the_literals_of_some_alternative_in_their_places() {
        let table = [
            (r"\bNO_(?:REPLY|RESPONSE)", "so NO_REPLY", true),
            (r"\bNO_(?:REPLY|RESPONSE)", "NO_ REPLY", false),
            (r"(?i)<Think>|\[x\]", "<THINK>", true),
            (r"colou?r(?:ed)?[)|]\x27", "color)'", true),
            (r"colou?r(?:ed)?[)|]\x27", "colo r)'", false),
            ("(?x) a\\ b # c|\n d", "a bd", true),
            ("(?x) a\\ b # c|\n d", "abd", false),
            ("aé?b+?c{0,2}", "abb", true),
            ("aa(?:b)", "aaab", true),
            (r"\AHi\w+,", "Oh Hi,", false),
            (r"id.*[0-9]", "7 id", false),
            ("Hi [%$]", "Hi Ann, it is $5", false),
        ];
        for (regex, text, expected) in table {
            assert_eq!(Text::new(text).may_match(regex), expected, "{regex} in {text}");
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
        for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/rules")).unwrap() {
            let file: toml::Table = std::fs::read_to_string(entry.unwrap().path()).unwrap().parse().unwrap();
            for phrase in file.get("phrases").and_then(|it| it.as_array()).into_iter().flatten() {
                let raw = phrase.get("raw").and_then(|it| it.as_array()).into_iter().flatten().map(|it| (it, true));
                for (written, is_raw) in raw.chain(phrase.get("regex").map(|it| (it, false))) {
                    let written = written.as_str().unwrap();
                    let parsed = super::super::expression::parse(written, is_raw).unwrap();
                    let compiled =
                        Regex::builder().configure(Regex::config().utf8_empty(false)).build_from_hir(&parsed).unwrap();
                    for _ in 0..200 {
                        let text = String::from_utf8_lossy(&sample(&parsed, &mut random)).into_owned();
                        assert!(Text::new(&text).may_match(written), "{written} in {text:?}");
                        let around = [
                            "",
                            "Hi Ann,\n",
                            "It is so. ",
                            " ",
                            "\n",
                            &text[..text.floor_char_boundary(random.usize(..9))],
                        ];
                        let [before, after] = [0, 1].map(|_| random.choice(around).unwrap().repeat(random.usize(..9)));
                        let text = before + &text + &after;
                        assert!(
                            Text::new(&text).may_match(written) || !compiled.is_match(&text),
                            "{written} in {text:?}"
                        );
                    }
                    seen += 1;
                }
            }
        }
        assert!(seen > 50);
    }
}
