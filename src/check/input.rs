//! The file that matchers look at.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use super::Match;
use super::trigger::Prefilter;
use super::vocabulary::Vocabulary;
use crate::analysis::{Graph, Tree};
use crate::base::span::Span;
use crate::identity::{Dialect, tokens};
use crate::lang::facts::Facts;
use crate::lang::syntax::{Grammar, Syntax};
use crate::lang::{Arena, Language, Unreadable, component, unless_it_crashes};
use crate::modules::{Modules, Unit};

self_cell::self_cell!(
    /// A tree with the text that it was made from, so that it can outlast the reading of its file.
    pub struct Parsed {
        owner: (Arena, Box<str>),
        #[covariant]
        dependent: Tree,
    }
);

/// What earlier looks at a file have left for the next.
#[derive(Default)]
pub struct Leftovers {
    pub vocabulary: Option<Arc<Vocabulary>>,
    pub parsed: RefCell<Option<Parsed>>,
}

/// One file, parsed at most once however many rules ask.
pub struct Input<'a> {
    pub path: &'a str,
    /// The file's code, which in a component is only its scripts.
    pub text: &'a str,
    pub whole_text: &'a str,
    pub language: Option<Language>,
    arena: &'a Arena,
    /// Where its outline is kept for other files, and its path there.
    home: Option<(&'a Modules, &'a str)>,
    leftovers: Option<&'a Leftovers>,
    tree: OnceCell<Result<Parsed, Unreadable>>,
    syntax: OnceCell<Result<Syntax, Unreadable>>,
    unit: OnceCell<Result<Arc<Unit>, Unreadable>>,
    vocabulary: OnceCell<Arc<Vocabulary>>,
}

impl<'a> Input<'a> {
    pub fn new(arena: &'a Arena, path: &'a str, whole_text: &'a str) -> Self {
        let text = match component::code_of(path, whole_text) {
            Cow::Borrowed(all) => all,
            Cow::Owned(scripts) => arena.alloc_str(&scripts),
        };
        Self {
            path,
            text,
            whole_text,
            language: Language::of_path(path),
            arena,
            home: None,
            leftovers: None,
            tree: OnceCell::new(),
            syntax: OnceCell::new(),
            unit: OnceCell::new(),
            vocabulary: OnceCell::new(),
        }
    }

    /// Only for the text that `modules` would read for `file`.
    pub fn sharing_outline(self, modules: &'a Modules, file: &'a str) -> Self {
        Self { home: Some((modules, file)), ..self }
    }

    pub fn reusing(self, leftovers: &'a Leftovers) -> Self {
        let vocabulary = leftovers.vocabulary.clone().map(OnceCell::from).unwrap_or_default();
        Self { vocabulary, leftovers: Some(leftovers), ..self }
    }

    /// Its tree, if it has been asked for.
    pub fn take_parsed(&mut self) -> Option<Parsed> {
        self.tree.take()?.ok()
    }

    pub(super) fn vocabulary(&self) -> Arc<Vocabulary> {
        let listed = || Arc::new(Vocabulary::of(self.language.map(Language::family), self.text.as_bytes()));
        Arc::clone(self.vocabulary.get_or_init(listed))
    }

    /// For a filter of names.
    pub(super) fn passes(&self, filter: &Prefilter) -> bool {
        let bytes = self.text.as_bytes();
        self.vocabulary.get().map_or_else(|| filter.passes(bytes), |it| filter.passes_with(bytes, it))
    }

    /// The file without its test modules, which may be half of it; `None` if it has none. Only Rust has such modules.
    pub fn without_tests(&self, file: &str) -> Option<Self> {
        let may_have_some = self.language == Some(Language::Rust) && self.text.contains("#[cfg(test)]");
        let unit = may_have_some.then(|| unless_it_crashes(|| self.unit(file)).ok())??;
        let text = self.arena.alloc_str(&unit.outline.without_tests(self.text)?);
        let (tree, syntax, vocabulary) = Default::default();
        Some(Self { text, tree, syntax, vocabulary, unit: Ok(Arc::clone(unit)).into(), ..*self })
    }

    pub(super) fn syntax(&self, grammar: Grammar) -> Result<&Syntax, Unreadable> {
        self.syntax.get_or_init(|| grammar.parse(self.text)).as_ref().map_err(Clone::clone)
    }

    pub fn tree(&self) -> Result<&Tree<'_>, Unreadable> {
        let language = self.language.ok_or_else(|| Unreadable::because("its language is not supported"))?;
        let parse = || {
            let home = self.home.filter(|(modules, file)| modules.known_unit(file).is_none());
            let keep = home.map(|(modules, file)| move |outline| drop(modules.keep_outline(file, language, outline)));
            Parsed::try_new((Arena::default(), self.text.into()), |(arena, text)| {
                language.parse(arena, self.path, text, keep.as_ref().map(|it| it as _)).map(Tree::new)
            })
        };
        let earlier = || self.leftovers?.parsed.borrow_mut().take_if(|it| *it.borrow_owner().1 == *self.text);
        let parsed = self.tree.get_or_init(|| earlier().map_or_else(|| unless_it_crashes(parse), Ok));
        parsed.as_ref().map(Parsed::borrow_dependent).map_err(Clone::clone)
    }

    /// Its imports and names. `file` is its path in the tree.
    pub(super) fn unit(&self, file: &str) -> Result<&Arc<Unit>, Unreadable> {
        let outlined = || {
            let own = || Unit::of(file, self.path, self.text);
            let Some((modules, file)) = self.home else { return own().map(Arc::new) };
            modules
                .known_unit(file)
                .map_or_else(|| own().map(|it| modules.keep_outline(file, it.language, it.outline)), Ok)
        };
        self.unit.get_or_init(outlined).as_ref().map_err(Clone::clone)
    }

    /// A fresh analysis of where the file's values come from.
    pub fn graph(&self) -> Result<Graph<'_, '_>, Unreadable> {
        Ok(Graph::new(self.tree()?, self.arena))
    }

    pub fn dialect(&self) -> Option<Dialect> {
        self.language.map(Language::dialect)
    }

    /// The identity of the code in `span`.
    pub fn code(&self, span: Span) -> String {
        tokens::canonical(self.dialect(), span.of(self.text))
    }

    /// A match with the symbol and the code at `span`.
    pub fn match_at(&self, facts: &Facts, span: Span) -> Match {
        Match { span, symbol: facts.symbol_at(span).map(str::to_owned), code: self.code(span), ..Match::default() }
    }

    /// Whether `span` is in code that only tests build. Only Rust keeps such code among the rest.
    pub fn is_test_code(&self, span: Span) -> bool {
        self.language == Some(Language::Rust) && self.tree().is_ok_and(|tree| tree.facts.is_test_code(span))
    }
}
