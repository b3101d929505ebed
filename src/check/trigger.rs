//! The prefilter: which words a file must hold for a rule to match in it.

use aho_corasick::{AhoCorasick, MatchKind};
use memchr::memmem::Finder;
use regex_syntax::hir::{Hir, HirKind};

/// A condition on a file's words.
#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    Word(Word),
    /// The first should be the rarest: it alone is looked for in every file.
    All(Vec<Trigger>),
    Any(Vec<Trigger>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub text: String,
    pub bounds: Bounds,
}

/// What must be around a word.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub begins_identifier: bool,
    pub ends_identifier: bool,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Any,
    /// Part of a Rust path, so neither a method nor a macro.
    PathSegment,
    /// The end of a file's name in a string, so not followed by what follows a name in code or prose.
    Extension,
    /// Not followed by `(`.
    Uncalled,
    /// Not followed by `(`, nor by a member.
    Bare,
    /// Before `as` or a glob, or all that is assigned: `import time as t`, `use std::fs::*`, `clock = time`.
    Renamed,
}

impl Bounds {
    fn fit(self, before: &[u8], after: &[u8]) -> bool {
        let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| !is_word_byte(byte));
        let rest = || &after[after.iter().take_while(|&&it| is_word_byte(it)).count()..];
        let is_bare = || !matches!(rest(), [b'(' | b'.', ..] | [b':', b':', ..]) || rest().starts_with(b".bind(");
        let is_assigned =
            || before.iter().rev().find(|&&it| !is_word_byte(it) && !b".: \t".contains(&it)) == Some(&b'=');
        let line = || rest().split(|&it| it == b'\n').next().unwrap_or_default();
        let fits_role = match self.role {
            Role::Uncalled => !rest().starts_with(b"("),
            Role::Bare => is_bare(),
            Role::Renamed => {
                matches!(rest().trim_ascii_start(), [b'a', b's', next, ..] if next.is_ascii_whitespace())
                    || (is_bare() && (is_assigned() || line().trim_ascii_end().ends_with(b"*")))
                    || rest().starts_with(b"::*")
                    || rest().starts_with(b"::{")
            }
            Role::Any => true,
            Role::PathSegment => (!before.ends_with(b".") || before.ends_with(b"..")) && !after.starts_with(b"!("),
            Role::Extension => after.first().is_some_and(|next| !b" .,;:()!=\r\n".contains(next)),
        };
        fits_role
            && (!self.begins_identifier || is_edge(before.last()))
            && (!self.ends_identifier || is_edge(after.first()))
    }
}

impl Trigger {
    pub fn word(text: &str, role: Role) -> Self {
        Self::Word(Word {
            text: text.to_owned(),
            bounds: Bounds { begins_identifier: true, ends_identifier: true, role },
        })
    }

    /// The runs of ASCII letters and digits in `text`, anywhere in a file.
    pub fn letters_of(text: &str) -> Self {
        let runs = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|run| !run.is_empty());
        Self::All(
            runs.map(|run| Self::Word(Word { text: run.to_ascii_lowercase(), bounds: Bounds::default() })).collect(),
        )
    }

    /// The runs of ASCII letters and digits in all of `texts`, as they are written, anywhere in a file.
    pub fn of_texts(mut texts: Vec<&str>) -> Self {
        texts = texts
            .iter()
            .flat_map(|text| text.split(|c: char| !c.is_ascii_alphanumeric()))
            .filter(|run| !run.is_empty())
            .collect();
        texts.sort_by_key(|text| usize::MAX - text.len());
        Self::All(
            texts
                .into_iter()
                .map(|text| Self::Word(Word { text: text.to_owned(), bounds: Bounds::default() }))
                .collect(),
        )
    }

    /// The literal text that every match of the regular expression has, each piece read by `of_text`.
    pub fn of_regex(regex: &str, of_text: fn(&str) -> Self) -> Self {
        regex_syntax::parse(regex).map_or(Self::All(Vec::new()), |parsed| Self::of_parsed(&parsed, of_text))
    }

    fn of_parsed(regex: &Hir, of_text: fn(&str) -> Self) -> Self {
        let each = |parts: &[Hir]| parts.iter().map(|part| Self::of_parsed(part, of_text)).collect();
        match regex.kind() {
            HirKind::Literal(literal) => of_text(&String::from_utf8_lossy(&literal.0)),
            HirKind::Capture(group) => Self::of_parsed(&group.sub, of_text),
            HirKind::Repetition(repeated) if repeated.min > 0 => Self::of_parsed(&repeated.sub, of_text),
            HirKind::Concat(parts) => Self::All(each(parts)),
            HirKind::Alternation(choices) => Self::Any(each(choices)),
            _ => Self::All(Vec::new()),
        }
    }

    /// Words of which one at least is in any file that meets the condition.
    fn gate(&self) -> Option<Vec<&str>> {
        match self {
            Self::Word(word) => Some(vec![&word.text]),
            Self::All(parts) => parts.iter().find_map(Self::gate),
            Self::Any(parts) => Some(parts.iter().map(Self::gate).collect::<Option<Vec<_>>>()?.concat()),
        }
    }
}

/// A [`Trigger`] made ready to run: one vector search rejects most files, and the rest are searched word by word.
pub struct Prefilter {
    gate: Option<AhoCorasick>,
    words: Vec<(Finder<'static>, Bounds)>,
    condition: Condition,
}

enum Condition {
    Word(usize),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Prefilter {
    pub fn new(trigger: &Trigger) -> Self {
        let gate = trigger.gate().and_then(|mut words| {
            words.sort_unstable();
            words.dedup_by(|longer, shorter| longer.starts_with(*shorter));
            AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(words).ok()
        });
        let mut words = Vec::new();
        let condition = Condition::new(trigger, &mut words);
        let words = words.iter().map(|word| (Finder::new(&word.text).into_owned(), word.bounds)).collect();
        Self { gate, words, condition }
    }

    /// It passes a file that has any of these words.
    pub fn of_words<'w>(words: impl Iterator<Item = &'w str>) -> Self {
        Self::new(&Trigger::Any(words.map(|it| Trigger::word(it, Role::Any)).collect()))
    }

    pub fn passes(&self, bytes: &[u8]) -> bool {
        self.gate.as_ref().is_none_or(|gate| gate.find(bytes).is_some())
            && self.evaluate(&self.condition, bytes, &mut vec![None; self.words.len()])
    }

    fn evaluate(&self, condition: &Condition, bytes: &[u8], known: &mut [Option<bool>]) -> bool {
        match condition {
            Condition::All(parts) => parts.iter().all(|part| self.evaluate(part, bytes, known)),
            Condition::Any(parts) => parts.iter().any(|part| self.evaluate(part, bytes, known)),
            &Condition::Word(index) => *known[index].get_or_insert_with(|| {
                let (finder, bounds) = &self.words[index];
                finder.find_iter(bytes).any(|at| bounds.fit(&bytes[..at], &bytes[at + finder.needle().len()..]))
            }),
        }
    }
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl Condition {
    fn new<'t>(trigger: &'t Trigger, words: &mut Vec<&'t Word>) -> Self {
        match trigger {
            Trigger::All(parts) => Self::All(parts.iter().map(|part| Self::new(part, words)).collect()),
            Trigger::Any(parts) => Self::Any(parts.iter().map(|part| Self::new(part, words)).collect()),
            Trigger::Word(word) => Self::Word(words.iter().position(|known| *known == word).unwrap_or_else(|| {
                words.push(word);
                words.len() - 1
            })),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_passes_if_it_has_the_words_in_their_roles() {
        let word = |text| Trigger::word(text, Role::Any);
        let both = || Trigger::All(vec![word("dump"), Trigger::Any(vec![word("json"), word("yaml")])]);
        let regex = || Trigger::of_regex("get(User|Team)s?|fetch", |text| Trigger::of_texts(vec![text]));
        let table = [
            (word("exec"), "cp.exec(a)", true),
            (word("exec"), "execute(a); re_exec", false),
            (both(), "yaml.dump", true),
            (both(), "pickle.dump", false),
            (both(), "json.load", false),
            (Trigger::word("write", Role::PathSegment), "fs::write(a)", true),
            (Trigger::word("write", Role::PathSegment), "f.write(a); write!(b)", false),
            (Trigger::word("json", Role::Extension), "'a.json'", true),
            (Trigger::word("json", Role::Extension), "json.load(a)", false),
            (regex(), "getTeam", true),
            (regex(), "prefetch", true),
            (regex(), "getOrg", false),
            (Trigger::All(Vec::new()), "", true),
            (Trigger::Any(Vec::new()), "anything", false),
        ];
        for (trigger, text, passes) in table {
            assert_eq!(Prefilter::new(&trigger).passes(text.as_bytes()), passes, "{text}");
        }
    }
}
