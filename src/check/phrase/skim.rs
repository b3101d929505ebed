//! Rules out a built-in regular expression by its spelling. Parsing them all takes longer than checking a message.
//!
//! It knows only the syntax that those use, and a test holds it to them: no nested class, and `(?x)` only at the start.

use std::borrow::Cow;

use memchr::memmem::Finder;

/// Whether the text has the literals that a match needs, in their order, and side by side where the expression has them so.
pub fn may_match(regex: &str, text: &str) -> bool {
    let ignores_case = regex.contains("(?i");
    let text = if ignores_case { Cow::Owned(text.to_ascii_lowercase()) } else { Cow::Borrowed(text) };
    let mut skim =
        Skim { rest: regex.as_bytes(), is_spaced: regex.starts_with("(?x)"), ignores_case, text: text.as_bytes() };
    skim.group(&Ends::From(0)).first().is_some()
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
}

impl<'a> Skim<'a> {
    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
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
        while let Some(&byte) = self.rest.first().filter(|it| open > 0 || !b"|)".contains(it)) {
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
        // `literal` has the plain characters that `ends` is yet to be moved past.
        let (mut others, mut ends, mut literal) = (NOWHERE, start.clone(), Vec::new());
        loop {
            if literal.is_empty() && ends.first().is_none() {
                self.skip_choice();
            }
            let byte = self.next();
            let plain = match (byte, self.rest) {
                (Some(b'\\'), [it, ..]) if !it.is_ascii_alphanumeric() => self.next(),
                (Some(b' ' | b'\n'), _) if self.is_spaced => continue,
                (Some(b'#'), _) if self.is_spaced => {
                    self.skip_past(b'\n');
                    continue;
                }
                (Some(b'\\' | b'(' | b')' | b'[' | b'|' | b'.' | b'^' | b'$'), _) => None,
                _ => byte,
            };
            literal.extend(plain.map(|it| if self.ignores_case { it.to_ascii_lowercase() } else { it }));
            if plain.is_some() && !matches!(self.rest, [b'?' | b'*' | b'+' | b'{', ..]) {
                continue;
            }
            let repeated = literal.iter().rposition(|it| it & 0xC0 != 0x80).filter(|_| plain.is_some());
            let (before, repeated) = literal.split_at(repeated.unwrap_or(literal.len()));
            ends = self.past(ends, before);
            let once = match byte {
                _ if plain.is_some() => self.past(ends.clone(), repeated),
                None | Some(b')') => return others.or(ends),
                Some(b'|') => {
                    others = others.or(ends);
                    ends = start.clone();
                    literal.clear();
                    continue;
                }
                Some(b'(') => {
                    if self.rest.starts_with(b"?") {
                        let flags = self.rest.iter().take_while(|it| !b":)".contains(it)).count();
                        self.rest = self.rest[flags..].strip_prefix(b":").unwrap_or(&self.rest[flags..]);
                    }
                    self.group(&ends)
                }
                Some(b'[') => {
                    let class = self.skip_past(b']');
                    self.past_class(&ends, class)
                }
                Some(b'\\') => self.past_escape(&ends),
                Some(b'.') => ends.or_later(),
                _ => ends.clone(),
            };
            literal.clear();
            ends = self.repeated(ends, once);
        }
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
            _ if literal.is_empty() => return ends,
            Ends::At(mut all) => {
                all.retain(|&it| self.text[it..].starts_with(literal));
                all
            }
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
        let found = self.text[first..].iter().position(|&it| has[usize::from(it.min(128))]);
        found.map_or(NOWHERE, |it| Ends::From(first + it + 1))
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
                    let compiled =
                        Regex::builder().configure(Regex::config().utf8_empty(false)).build_from_hir(&parsed).unwrap();
                    for _ in 0..200 {
                        let text = String::from_utf8_lossy(&sample(&parsed, &mut random)).into_owned();
                        assert!(may_match(written, &text), "{written} in {text:?}");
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
                        assert!(may_match(written, &text) || !compiled.is_match(&text), "{written} in {text:?}");
                    }
                    seen += 1;
                }
            }
        }
        assert!(seen > 50);
    }
}
