//! What a file imports, and the names that other files can take from it. It owns its text, so it outlives the parse.

use rustc_hash::{FxHashMap, FxHashSet};

use super::respelling::Respelling;
use crate::base::span::Span;

/// Stands in a [`Reference`] for a call: `logging.getLogger()`.
pub const CALL: &str = "()";
/// Follows a type's name in a [`Reference`] for a collection of it. Any member of that is one of its items.
pub const MANY: &str = "[]";
/// What an item of a collection is called. No member has this name.
pub const ITEM: &str = "#item";
/// The name of what a JavaScript module exports without one.
pub const DEFAULT: &str = "default";
/// A function's result is taken to be of so many of the types that its body makes.
pub(super) const MOST_RETURNED: usize = 16;

/// Of a name that is bound more often, the first meanings and the last are kept. Each use goes through all of them.
const MOST_MEANINGS: usize = 64;

#[derive(Debug)]
pub struct Outline {
    pub imports: Vec<Import>,
    /// The top level first, then Rust's inline modules.
    pub scopes: Vec<Scope>,
    pub definitions: Vec<Definition>,
    /// What other files see, where that is not all of the top level.
    pub exports: Option<Names>,
    /// Whether the default export is all of the module, as after `module.exports = api`.
    pub is_common_js: bool,
    /// The name in Go's `package` clause.
    pub package: Option<String>,
    /// In Go, the name by which this file knows each import path. The package's other files do not see it.
    pub packages: Vec<(String, String)>,
}

#[derive(Clone, Debug, Default)]
pub struct Import {
    /// As it is written, with dots for Rust's `::`.
    pub module: String,
    /// What is taken from it. With none, it is the module itself.
    pub names: Vec<String>,
    /// The statement, or the expression.
    pub span: Span,
    /// Where each name is written, or with none the module, if the statement may hold others.
    pub parts: Vec<Span>,
    pub scope: usize,
    pub traits: Traits,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    pub is_type_only: bool,
    pub is_dynamic: bool,
    pub is_in_function: bool,
    /// In code that only tests build.
    pub is_test: bool,
    /// Used where it stands, and given no name: `std::fs::read(file)`, `require("fs").readFileSync(file)`.
    pub is_inline: bool,
}

/// A method is under `Type.method`.
pub type Names = FxHashMap<String, Vec<Meaning>>;

#[derive(Debug, Default)]
pub struct Scope {
    pub name: String,
    pub parent: Option<usize>,
    pub span: Span,
    /// Whether only tests build it, and it is an item of the file itself, so in no site's code.
    pub is_test: bool,
    pub names: Names,
    /// Its modules in other files, but for those that only tests build: `#[cfg(test)] mod fixtures;`.
    pub built_modules: FxHashSet<String>,
    /// Modules whose every name it has.
    pub globs: Vec<Reference>,
    /// The names and globs that a `use` without `pub` has brought in.
    pub private_names: FxHashSet<String>,
    pub private_globs: Vec<Reference>,
}

#[derive(Clone, Debug)]
pub enum Meaning {
    Definition(usize),
    /// An import, or a re-export.
    Alias(Reference),
    /// `run = subprocess.run`.
    Assigned(Reference),
    /// `mod name { … }`.
    Scope(usize),
    /// `mod name;`, with the files that `#[path]` gives it.
    Module(Vec<String>),
}

/// A name as the file writes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reference {
    /// What it starts from. Without one, its first name is looked up in the scope.
    pub module: Option<String>,
    pub path: Vec<String>,
}

#[derive(Debug)]
pub struct Definition {
    /// From its scope: `save`, `Store.save`.
    pub symbol: String,
    pub scope: usize,
    pub span: Span,
    pub is_function: bool,
    /// Whether it is only a type or a type's property, and so holds no value.
    pub is_type: bool,
    /// What else gives it members: a class's bases, a variable's type, or a function's result.
    pub like: Vec<Reference>,
}

impl Reference {
    pub fn local(path: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { module: None, path: path.into_iter().map(Into::into).collect() }
    }

    pub fn module(module: &str) -> Self {
        Self { module: Some(module.to_owned()), path: Vec::new() }
    }

    pub fn then(mut self, name: &str) -> Self {
        self.path.push(name.to_owned());
        self
    }

    pub fn has_call(&self) -> bool {
        self.path.iter().any(|it| it == CALL)
    }
}

impl Default for Outline {
    fn default() -> Self {
        let top = Scope { span: Span::new(0, usize::MAX), ..Scope::default() };
        Self {
            packages: Vec::new(),
            imports: Vec::new(),
            scopes: vec![top],
            definitions: Vec::new(),
            exports: None,
            is_common_js: false,
            package: None,
        }
    }
}

impl Outline {
    pub(super) fn name(&mut self, scope: usize, name: &str, meaning: Meaning) {
        let meanings = self.scopes[scope].names.entry(name.to_owned()).or_default();
        meanings.truncate(MOST_MEANINGS - 1);
        meanings.push(meaning);
    }

    pub(super) fn define(&mut self, scope: usize, symbol: &str, span: Span, like: Vec<Reference>) {
        self.name(scope, symbol, Meaning::Definition(self.definitions.len()));
        self.definitions.push(Definition {
            symbol: symbol.to_owned(),
            scope,
            span,
            is_function: false,
            is_type: false,
            like,
        });
    }

    pub(super) fn define_function(&mut self, scope: usize, symbol: &str, span: Span, result: Vec<Reference>) {
        self.define(scope, symbol, span, result);
        self.definitions.last_mut().into_iter().for_each(|it| it.is_function = true);
    }

    /// A function assigns these to a field or a top-level name. Unless it is a constructor, it may never run, and then the
    /// field is what the bases have.
    pub(super) fn store(&mut self, symbol: &str, mut values: Vec<Reference>, is_constructor: bool) {
        // `self.rows = self.rows.filter(test)` tells nothing new.
        let is_own = |it: &Reference| {
            it.path.iter().filter(|it| *it != CALL).take(symbol.split('.').count()).eq(symbol.split('.'))
        };
        values.retain(|it| it.has_call() && !is_own(it));
        if values.is_empty() {
            return;
        }
        if !is_constructor {
            self.fall_back_on_bases(symbol);
        }
        match self.last_definition(symbol).filter(|&it| self.definitions[it].span == Span::default()) {
            Some(stored) => values.into_iter().for_each(|it| add_distinct(&mut self.definitions[stored].like, it)),
            None => self.define(0, symbol, Span::default(), values),
        }
    }

    /// A field that the class does not define yet is also what its bases have under that name.
    pub(super) fn fall_back_on_bases(&mut self, symbol: &str) {
        let Some((owner, field)) = symbol.rsplit_once('.').filter(|_| !self.scopes[0].names.contains_key(symbol))
        else {
            return;
        };
        let class = self.last_definition(owner).map(|it| &self.definitions[it]).filter(|it| !it.is_function);
        for base in class.map(|it| it.like.clone()).unwrap_or_default() {
            self.name(0, symbol, Meaning::Alias(base.then(field)));
        }
    }

    pub(super) fn last_definition(&self, symbol: &str) -> Option<usize> {
        match self.scopes[0].names.get(symbol)?.last()? {
            Meaning::Definition(index) => Some(*index),
            _ => None,
        }
    }

    /// A member that may be any of these values, and others that have no name.
    pub(super) fn hold(&mut self, symbol: &str, values: Vec<Reference>) {
        let (made, named): (Vec<_>, Vec<_>) = values.into_iter().partition(Reference::has_call);
        self.store(symbol, made, true);
        for value in named {
            if !self.scopes[0].names.contains_key(symbol) {
                self.define(0, symbol, Span::default(), Vec::new());
            }
            self.name(0, symbol, Meaning::Assigned(value));
        }
    }

    /// `name = value`: another name for something, or a thing of its own that has the members of what was called.
    pub(super) fn bind(&mut self, name: &str, span: Span, value: Option<Reference>) {
        match value {
            Some(value) if !value.has_call() => {
                // `key = process.env.KEY` also holds what was read.
                if value.path.len() > 1 {
                    self.define(0, name, span, Vec::new());
                }
                self.name(0, name, Meaning::Assigned(value))
            }
            value => self.define(0, name, span, Vec::from_iter(value)),
        }
    }

    /// The names that another file can take from one of its scopes.
    pub fn exported(&self, scope: usize) -> &Names {
        self.exports.as_ref().unwrap_or(&self.scopes[scope].names)
    }

    /// All that other files' names can resolve through, without where it stands. While it is the same, so do they.
    pub fn interface(&self) -> String {
        let shown = |meaning: &Meaning| match meaning {
            Meaning::Definition(index) => {
                let Definition { symbol, is_function, is_type, like, .. } = &self.definitions[*index];
                format!("{symbol} {is_function} {is_type} {like:?}")
            }
            other => format!("{other:?}"),
        };
        let mut lines = vec![format!("{:?} {:?} {}", self.package, self.packages, self.is_common_js)];
        let tables = self.scopes.iter().map(|it| &it.names).chain(&self.exports);
        for (table, (name, meanings)) in tables.enumerate().flat_map(|(at, it)| it.iter().map(move |it| (at, it))) {
            let is_private = self.scopes.get(table).is_some_and(|it| it.private_names.contains(name));
            lines.extend(meanings.iter().map(|it| format!("{table} {name} {is_private} {}", shown(it))));
        }
        lines.extend(self.scopes.iter().map(|it| format!("{} {:?} {:?}", it.name, it.globs, it.private_globs)));
        lines.sort();
        lines.join("\n")
    }

    /// `code` with the bodies of its test modules blanked; `None` if it has none.
    pub fn without_tests(&self, code: &str) -> Option<String> {
        let mut bodies = self.scopes.iter().filter(|it| it.is_test).map(|it| it.span.range()).peekable();
        let mut blanked = bodies.peek().map(|_| Respelling::of(code))?;
        bodies.for_each(|it| blanked.blank(Span::new(it.start + 1, it.end - 1)));
        blanked.finish()
    }

    pub fn scope_at(&self, span: Span) -> usize {
        self.scopes.iter().rposition(|it| it.span.contains(span)).unwrap_or(0)
    }

    /// The names of the inline modules that lead to a scope, and then `symbol`.
    pub fn qualified(&self, scope: usize, symbol: &str) -> String {
        let scopes = std::iter::successors(Some(&self.scopes[scope]), |it| Some(&self.scopes[it.parent?]));
        let mut names: Vec<_> = [symbol].into_iter().chain(scopes.map(|it| it.name.as_str())).collect();
        names.retain(|it| !it.is_empty());
        names.reverse();
        names.join(".")
    }
}

pub(super) fn add_distinct(types: &mut Vec<Reference>, more: Reference) {
    if types.len() < MOST_RETURNED && !types.contains(&more) {
        types.push(more);
    }
}

/// An outline's definitions, by where they are.
pub struct Owners(Vec<(Span, usize)>);

impl Owners {
    pub fn new(outline: &Outline) -> Self {
        let mut spans: Vec<_> = outline.definitions.iter().map(|it| it.span).zip(0..).collect();
        spans.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        Self(spans)
    }

    /// The one that a function belongs to. Its head may start before that does.
    pub fn at_end_of(&self, function: Span) -> Option<usize> {
        let last_byte = function.range().end.saturating_sub(1);
        self.of(Span::from(last_byte..last_byte + 1))
    }

    /// The innermost around `span`.
    pub fn of(&self, span: Span) -> Option<usize> {
        let before = &self.0[..self.0.partition_point(|it| it.0.start <= span.start)];
        before.iter().rev().find(|it| it.0.contains(span)).map(|it| it.1)
    }
}
