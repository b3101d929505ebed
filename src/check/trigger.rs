//! The prefilter: which words a file must hold for a rule to match in it.

use std::sync::OnceLock;

use memchr::memmem::Finder;
use regex::bytes::Regex;
use regex_automata::MatchKind;
use regex_automata::util::prefilter::Prefilter as Literals;
use regex_syntax::hir::{Hir, HirKind};

use super::vocabulary::{self, Vocabulary, is_in_prose, is_word_byte};
use crate::lang::Language;

const MOST_ARGUMENT_BYTES: usize = 400;

/// A condition on a file's words.
#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    Word(Word),
    /// A regular expression for how some words stand together. It is slow to compile and to run, so it goes after them.
    Shape(String),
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
    /// Before `as` or a glob, or all that is assigned or returned: `import time as t`, `use std::fs::*`, `clock = time`, `partial(open, …)`.
    Renamed,
    /// A function that reads unless it is given a mode. It is passed on, or called with what may be one: not `open(path)`,
    /// `open(path, "rb")` or `open(path, encoding=...)`.
    WithMode,
}

impl Bounds {
    fn fit(self, before: &[u8], after: &[u8]) -> bool {
        let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| !is_word_byte(byte));
        let rest = || &after[after.iter().take_while(|&&it| is_word_byte(it)).count()..];
        let is_bare = || !matches!(rest(), [b'(' | b'.', ..] | [b':', b':', ..]) || rest().starts_with(b".bind(");
        let is_assigned = || {
            let start = before.iter().rposition(|&it| !is_word_byte(it) && !b".: \t".contains(&it));
            start.is_some_and(|it| before[it] == b'=' || before[..=it].ends_with(b"partial("))
                || before[start.map_or(0, |it| it + 1)..].split(u8::is_ascii_whitespace).any(|it| it == b"return")
        };
        let line =
            || rest()[..rest().len().min(MOST_ARGUMENT_BYTES)].split(|&it| it == b'\n').next().unwrap_or_default();
        let fits_role = match self.role {
            Role::Uncalled => !rest().starts_with(b"("),
            Role::Bare => is_bare(),
            Role::Renamed => {
                matches!(rest().trim_ascii_start(), [b'a', b's', next, ..] if next.is_ascii_whitespace())
                    || (is_bare() && (is_assigned() || line().trim_ascii_end().ends_with(b"*")))
                    || rest().starts_with(b"::*")
                    || rest().starts_with(b"::{")
            }
            Role::WithMode => {
                rest().strip_prefix(b"(").map_or_else(is_assigned, |it| may_have_mode(before.ends_with(b"."), it))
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

/// `arguments` is the text after a call's `(`. A method may take its mode first.
fn may_have_mode(is_method: bool, arguments: &[u8]) -> bool {
    let is_no_mode = |argument: &[u8]| {
        let (argument, name) =
            (argument.trim_ascii(), argument.trim_ascii().split(|it| !is_word_byte(*it)).next().unwrap_or_default());
        let value = argument.strip_prefix(b"mode=").unwrap_or(argument);
        matches!(value, [] | [b'"' | b'\'', b'r', b'"' | b'\''] | [b'"' | b'\'', b'r', b'b' | b't', b'"' | b'\''])
            || matches!(name, b"encoding" | b"errors" | b"newline")
    };
    let (mut depth, mut start, mut is_path) = (0_usize, 0, !is_method);
    for (at, byte) in arguments.iter().enumerate().take(MOST_ARGUMENT_BYTES) {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' if depth > 0 => depth -= 1,
            b',' | b')' if depth == 0 => {
                let argument = &arguments[start..at];
                // A bracket or a comma in a string has cut it short, or it is a spread.
                let is_unclear =
                    [b'"', b'\''].iter().any(|quote| argument.iter().filter(|it| *it == quote).count() % 2 == 1)
                        || argument.contains(&b'#');
                let is_plain_path =
                    is_path && !argument.trim_ascii().starts_with(b"*") && !argument.trim_ascii().starts_with(b"mode");
                if is_unclear || !(is_plain_path || is_no_mode(argument)) {
                    return true;
                } else if *byte == b')' {
                    return false;
                }
                (start, is_path) = (at + 1, false);
            }
            _ => {}
        }
    }
    true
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

    pub fn of_parsed(regex: &Hir, of_text: fn(&str) -> Self) -> Self {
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

    /// The same, where the word `name` must have this role.
    pub fn with_role(self, name: &str, role: Role) -> Self {
        let each = |parts: Vec<Self>| parts.into_iter().map(|it| it.with_role(name, role)).collect();
        match self {
            Self::Word(word) if word.text == name => Self::word(name, role),
            Self::Word(_) | Self::Shape(_) => self,
            Self::All(parts) => Self::All(each(parts)),
            Self::Any(parts) => Self::Any(each(parts)),
        }
    }

    /// The same, with its words anywhere.
    pub fn without_shapes(&self) -> Self {
        let each = |parts: &[Self]| parts.iter().map(Self::without_shapes).collect();
        match self {
            Self::Word(_) => self.clone(),
            Self::Shape(_) => Self::All(Vec::new()),
            Self::All(parts) => Self::All(each(parts)),
            Self::Any(parts) => Self::Any(each(parts)),
        }
    }

    /// Words of which one at least is in any file that meets the condition.
    fn gate(&self) -> Option<Vec<&str>> {
        match self {
            Self::Word(word) => Some(vec![&word.text]),
            Self::Shape(_) => None,
            Self::All(parts) => parts.iter().find_map(Self::gate),
            Self::Any(parts) => Some(parts.iter().map(Self::gate).collect::<Option<Vec<_>>>()?.concat()),
        }
    }
}

/// A [`Trigger`] made ready to run: one vector search rejects most files, and the rest are searched word by word.
pub struct Prefilter {
    gate: Option<Literals>,
    words: Vec<(Finder<'static>, Bounds)>,
    condition: Condition,
    /// If its words are names in code, of which language.
    language: Option<Language>,
}

enum Condition {
    Word(usize),
    Shape(String, OnceLock<Option<Regex>>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Prefilter {
    pub fn new(trigger: &Trigger) -> Self {
        let gate = trigger.gate().and_then(|mut words| {
            words.sort_unstable();
            words.dedup_by(|longer, shorter| longer.starts_with(*shorter));
            Literals::new(MatchKind::LeftmostFirst, &words)
        });
        let mut words = Vec::new();
        let condition = Condition::new(trigger, &mut words);
        let words = words.iter().map(|word| (Finder::new(&word.text).into_owned(), word.bounds)).collect();
        Self { gate, words, condition, language: None }
    }

    /// For a trigger whose whole words are names in code.
    pub fn of_names(language: Language, trigger: &Trigger) -> Self {
        Self { language: Some(language), ..Self::new(trigger) }
    }

    pub fn passes(&self, bytes: &[u8]) -> bool {
        self.gate.as_ref().is_none_or(|gate| gate.find(bytes, (0..bytes.len()).into()).is_some())
            && self.evaluate(&self.condition, bytes, &mut vec![None; self.words.len()])
    }

    /// Of a filter of names, the same answer. It searches only for the whole words that the file has.
    pub fn passes_with(&self, bytes: &[u8], vocabulary: &Vocabulary) -> bool {
        let known = |(finder, bounds): &(Finder, Bounds)| {
            let is_name = bounds.begins_identifier && bounds.ends_identifier && bounds.role != Role::Extension;
            (is_name && !vocabulary.has(vocabulary::hash(finder.needle()))).then_some(false)
        };
        self.evaluate(&self.condition, bytes, &mut Vec::from_iter(self.words.iter().map(known)))
    }

    fn evaluate(&self, condition: &Condition, bytes: &[u8], known: &mut [Option<bool>]) -> bool {
        match condition {
            Condition::All(parts) => parts.iter().all(|part| self.evaluate(part, bytes, known)),
            Condition::Any(parts) => parts.iter().any(|part| self.evaluate(part, bytes, known)),
            Condition::Shape(written, regex) => {
                regex.get_or_init(|| Regex::new(written).ok()).as_ref().is_none_or(|it| it.is_match(bytes))
            }
            &Condition::Word(index) => *known[index].get_or_insert_with(|| {
                let (finder, bounds) = &self.words[index];
                let language = self.language.filter(|_| bounds.begins_identifier && bounds.role != Role::Extension);
                finder.find_iter(bytes).any(|at| {
                    !is_in_prose(language, &bytes[..at])
                        && bounds.fit(&bytes[..at], &bytes[at + finder.needle().len()..])
                })
            }),
        }
    }
}

impl Condition {
    fn new<'t>(trigger: &'t Trigger, words: &mut Vec<&'t Word>) -> Self {
        match trigger {
            Trigger::All(parts) => Self::All(parts.iter().map(|part| Self::new(part, words)).collect()),
            Trigger::Any(parts) => Self::Any(parts.iter().map(|part| Self::new(part, words)).collect()),
            Trigger::Shape(regex) => Self::Shape(regex.clone(), OnceLock::new()),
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
            (
                Trigger::word("open", Role::WithMode),
                "open(a); open(f(a, b), 'rb'); p.open(encoding='utf-8') # open",
                false,
            ),
            (Trigger::word("open", Role::WithMode), "open(a, mode)", true),
            (Trigger::word("open", Role::WithMode), "p.open('w')", true),
            (Trigger::word("open", Role::WithMode), "open(')', 'w')", true),
            (Trigger::word("open", Role::WithMode), "opener = open", true),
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

    #[test]
    fn a_python_name_after_a_plain_word_is_prose() {
        let table = [
            (Language::Python, "# at the same time", false),
            (Language::Python, "from a import time", true),
            (Language::Python, "now = time", true),
            (Language::Python, "1if time else 2", true),
            (Language::Python, "1.if time else 2", true),
            (Language::Go, "var start time.Time", true),
        ];
        for (language, text, passes) in table {
            let filter = Prefilter::of_names(language, &Trigger::word("time", Role::Any));
            assert_eq!(filter.passes(text.as_bytes()), passes, "{text}");
        }
    }
}
