//! Turns a word of a script into the arguments that a program would get.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tree_sitter::Node;

use super::UNKNOWN;
use crate::base::wildcard::is_like;

/// More than this many values of one word are not followed.
const MOST_VALUES: usize = 2_000;
const MOST_WORD_BYTES: usize = 1 << 16;
/// Stands for what `mktemp` makes.
const TEMPORARY: &str = "/tmp/tmp.XXXXXXXXXX";

/// What a shell knows at one point of a script.
#[derive(Clone)]
pub struct Surroundings {
    pub folder: PathBuf,
    /// A loop's variable has several values.
    pub variables: HashMap<String, Vec<String>>,
}

pub fn children<'t>(node: Node<'t>) -> Vec<Node<'t>> {
    node.named_children(&mut node.walk()).collect()
}

pub fn text_of<'s>(node: Node, source: &'s str) -> &'s str {
    source.get(node.byte_range()).unwrap_or_default()
}

fn unknown() -> Vec<String> {
    vec![UNKNOWN.into()]
}

impl Surroundings {
    pub fn expand(&self, word: Node, source: &str) -> Vec<String> {
        let parts = if word.kind() == "concatenation" { children(word) } else { vec![word] };
        let has_bare = |marks: &[char]| {
            parts.iter().any(|it| !it.kind().contains("string") && text_of(*it, source).contains(marks))
        };
        let mut values = self.values(word, source);
        if word.kind().ends_with("expansion") {
            values = values.iter().flat_map(|it| it.split_whitespace()).map(str::to_owned).collect();
        }
        if has_bare(&['{']) {
            values = values.into_iter().flat_map(alternatives).collect();
        }
        if let (true, Some([home])) =
            (text_of(word, source).starts_with('~'), self.variables.get("HOME").map(|it| &it[..]))
        {
            values
                .iter_mut()
                .filter(|it| *it == "~" || it.starts_with("~/"))
                .for_each(|it| it.replace_range(..1, home));
        }
        if has_bare(&['*', '?', '[']) {
            values = values.into_iter().flat_map(|pattern| matches(&self.folder, pattern)).collect();
        }
        values
    }

    /// With quotes removed and variables filled in.
    fn values(&self, word: Node, source: &str) -> Vec<String> {
        let text = text_of(word, source);
        let inside = |opening: usize| text.get(opening..text.len().saturating_sub(1)).unwrap_or_default().to_owned();
        match word.kind() {
            "word" | "number" => vec![unescaped(text, |_| true)],
            "string_content" => vec![unescaped(text, |c| "$`\"\\\n".contains(c))],
            "raw_string" => vec![inside(1)],
            "ansi_c_string" => vec![inside(2).replace(r"\n", "\n")],
            "simple_expansion" | "expansion" => match text.trim().trim_matches(['$', '{', '}']) {
                "PWD" => vec![self.folder.to_string_lossy().into_owned()],
                name if let Some(values) = self.variables.get(name) => values.clone(),
                "TMPDIR" => vec![TEMPORARY.to_owned()],
                _ => unknown(),
            },
            "command_substitution" if let Some(made) = fresh_temporary(text) => vec![made.to_owned()],
            "process_substitution" => vec!["/dev/fd/63".to_owned()],
            "string" | "concatenation" | "command_name" => self.joined(word, source),
            _ => unknown(),
        }
    }

    fn joined(&self, word: Node, source: &str) -> Vec<String> {
        let mut values = vec![String::new()];
        let mut end = word.start_byte() + usize::from(word.kind() == "string");
        for part in children(word) {
            // The grammar leaves a string's line ends out of its parts.
            let gap = source.get(end..part.start_byte()).unwrap_or_default();
            let endings = self.values(part, source);
            let is_too_long = values.iter().chain(&endings).any(|it| it.len() > MOST_WORD_BYTES);
            if is_too_long || values.len() * endings.len() > MOST_VALUES {
                return unknown();
            }
            values =
                values.iter().flat_map(|it| endings.iter().map(move |ending| format!("{it}{gap}{ending}"))).collect();
            end = part.end_byte();
        }
        values
    }
}

/// What `$(mktemp -d)` makes, unless its template could put that in the working folder.
fn fresh_temporary(substitution: &str) -> Option<&str> {
    let mut words = substitution.trim().trim_matches(['$', '(', ')', '`']).split_whitespace();
    words.next().filter(|it| *it == "mktemp")?;
    match Vec::from_iter(words.filter(|it| !matches!(*it, "-d" | "-q" | "--directory")))[..] {
        [] | ["-t", _] => Some(TEMPORARY),
        [template] => template.starts_with('/').then_some(template),
        _ => None,
    }
}

fn unescaped(text: &str, is_escapable: impl Fn(char) -> bool) -> String {
    let (mut plain, mut characters) = (String::new(), text.chars().peekable());
    while let Some(c) = characters.next() {
        match characters.next_if(|&next| c == '\\' && is_escapable(next)) {
            Some('\n') => {}
            escaped => plain.push(escaped.unwrap_or(c)),
        }
    }
    plain
}

/// `a.{js,ts}` is two words.
fn alternatives(word: String) -> Vec<String> {
    let (mut done, mut pending) = (Vec::new(), vec![word]);
    while let Some(word) = pending.pop() {
        let group = word.split_once('}').and_then(|(left, after)| Some((left.rsplit_once('{')?, after)));
        match group.filter(|((_, choices), _)| choices.contains(',')) {
            Some(((before, choices), after)) => {
                pending.extend(choices.rsplit(',').take(MOST_VALUES).map(|it| format!("{before}{it}{after}")));
            }
            None => done.push(word),
        }
        if done.len() + pending.len() >= MOST_VALUES {
            return unknown();
        }
    }
    done
}

/// The files that a pattern names, else the pattern itself. `?` and `[…]` are taken for `*`, which names no fewer.
fn matches(folder: &Path, pattern: String) -> Vec<String> {
    let mut found = vec![PathBuf::new()];
    for segment in Path::new(&pattern).iter().map(|it| it.to_string_lossy()) {
        let class = segment.split_once('[').and_then(|(before, rest)| Some((before, rest.rsplit_once(']')?.1)));
        let loose = class.map_or(segment.to_string(), |(before, after)| format!("{before}*{after}")).replace('?', "*");
        if !loose.contains('*') {
            found.iter_mut().for_each(|path| path.push(&*segment));
            continue;
        }
        let is_match = |name: &String| is_like(&loose, name) && (!name.starts_with('.') || loose.starts_with('.'));
        let below = |path: &PathBuf| {
            let entries = std::fs::read_dir(folder.join(path)).into_iter().flatten().flatten();
            let names = entries.map(|it| it.file_name().to_string_lossy().into_owned());
            names.filter(is_match).map(|name| path.join(name)).collect::<Vec<_>>()
        };
        found = found.iter().flat_map(below).take(MOST_VALUES).collect();
    }
    found.retain(|path| folder.join(path).symlink_metadata().is_ok());
    found.sort();
    if found.is_empty() { vec![pattern] } else { found.iter().map(|it| it.to_string_lossy().into_owned()).collect() }
}
