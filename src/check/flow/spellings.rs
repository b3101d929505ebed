//! What can be seen of a path: its literal text, with a mark for each part that is unknown.
//!
//! Two paths with one spelling are the same file. A spelling also shows the extension, and whether it is temporary.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::sites::Analysis;
use super::spec::Destination;
use crate::check::names::is_like;
use crate::lang::facts::Node;
use crate::lang::graph::{Piece, Value};

const MOST_SPELLINGS: usize = 32;
const MOST_BYTES: usize = 1_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spelling {
    pub text: String,
    pub life: Life,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Life {
    #[default]
    Lasting,
    /// In a folder for temporary files, under a name that is not temporary itself.
    InTemporaryFolder,
    /// A temporary file, a device or a descriptor: nothing that a later run reads.
    Transient,
}

#[derive(Default)]
pub struct Spellings(RefCell<FxHashMap<Value, Rc<[Spelling]>>>);

impl Spelling {
    pub fn has_extension(&self, extensions: &[String]) -> bool {
        let Some((_, own)) = self.text.rsplit_once('.') else { return false };
        extensions.iter().any(|extension| own == extension || own == extension.to_uppercase())
    }

    fn unknown(what: impl std::fmt::Debug) -> Self {
        Self { text: format!("‹{what:?}›"), life: Life::Lasting }
    }

    fn followed_by(&self, next: &Self) -> Self {
        let text = [self.text.as_str(), &next.text].concat();
        let start = text.ceil_char_boundary(text.len().saturating_sub(MOST_BYTES));
        Self { text: text[start..].to_owned(), life: self.life.max(next.life) }
    }
}

impl<'a> Analysis<'_, 'a> {
    /// One spelling for each path that the value may be.
    pub fn spellings(&self, words: &Destination, value: Value) -> Rc<[Spelling]> {
        if let Some(known) = self.spellings.0.borrow().get(&value) {
            return Rc::clone(known);
        }
        self.spellings.0.borrow_mut().insert(value, Rc::default());
        let spellings: Rc<[Spelling]> = self.graph.nested(|| self.spell(words, value)).into();
        self.spellings.0.borrow_mut().insert(value, Rc::clone(&spellings));
        spellings
    }

    fn spell(&self, words: &Destination, value: Value) -> Vec<Spelling> {
        let graph = self.graph;
        let step = graph.step(value);
        let mut all = if step.is_origin { self.spell_origin(words, value) } else { Vec::new() };
        let is_field = matches!(graph.node(value), Node::Member { .. });
        for earlier in step.earlier {
            for mut spelling in self.spellings(words, earlier).iter().cloned() {
                // A path that is kept in a field is meant to be read again, whichever folder it is in.
                if is_field && spelling.life == Life::InTemporaryFolder {
                    spelling.life = Life::Lasting;
                }
                if all.len() < MOST_SPELLINGS && !all.contains(&spelling) {
                    all.push(spelling);
                }
            }
        }
        let named = graph.callee(value).unwrap_or(value);
        let name = match graph.node(named) {
            Node::Import(name) => name,
            _ => graph.tree.facts.written_name(named.node).unwrap_or_default(),
        };
        let life = life_of_name(words, name);
        all.iter_mut().for_each(|spelling| spelling.life = spelling.life.max(life));
        self.joined(words, all, graph.additions(value))
    }

    fn spell_origin(&self, words: &Destination, origin: Value) -> Vec<Spelling> {
        let graph = self.graph;
        let start = || vec![Spelling::default()];
        if let Some(pieces) = graph.pieces(origin) {
            // The `path` of `path.join(..)` is no part of the result.
            let module = graph.method(origin).map(|(receiver, _)| receiver).filter(|&it| self.is_module(it));
            return self.joined(
                words,
                start(),
                pieces.into_iter().filter(|it| module.is_none() || it.value() != module).collect(),
            );
        }
        let around = |inner: Value, suffix: String| -> Vec<Spelling> {
            let wrap = |it: &Spelling| Spelling { text: format!("‹{}{suffix}›", it.text), ..*it };
            let wrapped: Vec<_> = self.spellings(words, inner).iter().map(wrap).collect();
            if wrapped.is_empty() { vec![Spelling::unknown(origin.node)] } else { wrapped }
        };
        match graph.node(origin) {
            Node::Text(text) => self.joined(words, start(), vec![Piece::Text(text)]),
            Node::Constant(number) if self.is_whole_path(origin) => {
                vec![Spelling { life: Life::Transient, ..Spelling::unknown(number) }]
            }
            Node::Constant(number) => vec![Spelling::unknown(number)],
            Node::Import(name) | Node::Instance(name) | Node::Variable { name, .. } => vec![Spelling::unknown(name)],
            Node::Member { object, name } => match self.path_of_handle(words, origin.beside(object), name) {
                Some(path) => path,
                None => around(origin.beside(object), format!(".{name}")),
            },
            Node::Element { of, index } => around(origin.beside(of), format!("[{index:?}]")),
            Node::Call { callee, .. } => {
                let handle = graph.method(origin).and_then(|(handle, name)| self.path_of_handle(words, handle, name));
                let first = |argument| self.spellings(words, argument).first().map(|it| it.text.clone());
                let arguments: Vec<_> = graph.positional(origin).filter_map(first).collect();
                handle.unwrap_or_else(|| {
                    around(origin.beside(callee), format!("({})", crate::text::clip(&arguments.join(","), MOST_BYTES)))
                })
            }
            _ => vec![Spelling::unknown(origin.node)],
        }
    }

    fn is_module(&self, value: Value) -> bool {
        self.graph.names(value).list.first().is_some_and(|name| name.ends_with("path"))
    }

    /// A number on its own is a descriptor, such as 1 for standard output.
    fn is_whole_path(&self, number: Value) -> bool {
        let call = self.graph.tree.parent(number.node).map(|parent| number.beside(parent));
        call.is_some_and(|call| self.graph.positional(call).next() == Some(number) && self.graph.pieces(call).is_none())
    }

    /// `file.name` and `file.Name()` are the path that the file was opened with.
    fn path_of_handle(&self, words: &Destination, handle: Value, member: &str) -> Option<Vec<Spelling>> {
        let files = matches!(member, "name" | "Name" | "path").then(|| self.opened(words, handle, None))?;
        Some(self.spellings(words, files.first()?.path).to_vec())
    }

    fn joined(&self, words: &Destination, mut all: Vec<Spelling>, pieces: Vec<Piece<'a>>) -> Vec<Spelling> {
        for piece in pieces {
            let endings = match piece {
                Piece::Value(value) => self.spellings(words, value).to_vec(),
                Piece::Changed => Vec::new(),
                // `join(dir, name)` and `dir + "/" + name` are one path.
                Piece::Text(text) => {
                    vec![Spelling { text: text.replace(['/', '\\'], ""), life: life_of_text(words, text) }]
                }
            };
            let endings = if endings.is_empty() { vec![Spelling::unknown(())] } else { endings };
            self.graph.spend(all.len());
            let combined = all.iter().flat_map(|start| endings.iter().map(|ending| start.followed_by(ending)));
            all = combined.take(MOST_SPELLINGS).collect();
        }
        all
    }
}

fn life_of_name(words: &Destination, name: &str) -> Life {
    let own = split_words(name);
    let is_folder = |last: &String| ["dir", "directory", "folder", "root"].iter().any(|it| last.ends_with(it));
    // `TemporaryDirectory()` and `tempdir()` make a folder that nothing else knows.
    let is_fresh = name == "tempdir" || own.first().is_some_and(|first| first == "temporary");
    match own.last() {
        Some(last) if words.streams.contains(last) => Life::Transient,
        _ if !is_temporary(words, name) => Life::Lasting,
        Some(last) if is_folder(last) && !is_fresh => Life::InTemporaryFolder,
        _ => Life::Transient,
    }
}

fn life_of_text(words: &Destination, path: &str) -> Life {
    let (folder, name) = path.rsplit_once(['/', '\\']).unwrap_or(("", path));
    if is_temporary(words, name) || ["/dev/", "/proc/"].iter().any(|device| path.starts_with(device)) {
        Life::Transient
    } else if is_temporary(words, folder) {
        Life::InTemporaryFolder
    } else {
        Life::Lasting
    }
}

fn is_temporary(words: &Destination, name: &str) -> bool {
    let name = &name[name.ceil_char_boundary(name.len().saturating_sub(MOST_BYTES))..];
    split_words(name).iter().any(|word| words.temporary.iter().any(|pattern| is_like(pattern, word)))
}

/// The words of `camelCase`, `SNAKE_CASE`, `HTTPServer` or a path, in lower case.
fn split_words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in name.split(|c: char| !c.is_ascii_alphabetic()).filter(|run| !run.is_empty()) {
        let is_upper = |index: usize| run.as_bytes().get(index).map(u8::is_ascii_uppercase);
        let starts_word = |&at: &usize| {
            is_upper(at) == Some(true) && (is_upper(at - 1) == Some(false) || is_upper(at + 1) == Some(false))
        };
        let mut start = 0;
        for end in (1..run.len()).filter(starts_word).chain([run.len()]) {
            words.push(run[start..end].to_ascii_lowercase());
            start = end;
        }
    }
    words
}
