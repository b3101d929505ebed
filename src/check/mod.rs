//! One matcher a rule kind, each written once for all languages. Matchers know nothing of the disk or registers.

mod by_language;
mod call;
mod conditions;
mod constants;
mod flow;
mod handler;
pub mod import;
mod input;
mod kind;
mod linker;
mod names;
mod pattern;
pub mod phrase;
pub mod seen;
mod surroundings;
mod taint;
mod text;
mod trigger;
pub mod vocabulary;

use std::sync::Arc;

pub use input::{Input, Leftovers};
pub use kind::{Check, RuleKind};
pub use names::{by_path, is_malformed};
pub use surroundings::{Bounds, Depth, Doubt, Findings, Lead, Lessons, Linked, Surroundings, Unknown, Unresolved};

use crate::base::document::Document;
use crate::base::problem::{Problem, Result};
use crate::base::span::Span;
use crate::base::toml_file::Table;
use crate::identity::region::WHOLE_FILE;
use crate::identity::tokens;
use crate::lang::{Language, Unreadable};

pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Option<Arc<Document>>>;

/// What a matcher is made from.
pub struct Recipe<'a> {
    /// The rule file's keys that belong to its kind.
    pub fields: Table<'a>,
    /// The keys of the rule's table in the config that belong to its kind.
    pub options: Table<'a>,
    /// Empty if the rule does not say.
    pub languages: &'a [Language],
    /// Reads a file that an option names, from the project's root.
    pub read: ReadFile<'a>,
    /// A built-in rule is known to be valid, so parts of it can wait until they are needed.
    pub is_built_in: bool,
    /// Where it notes the parts of the rule that have no effect.
    pub flaws: &'a mut Vec<Problem>,
}

pub trait Matcher: Send + Sync {
    /// Whether the rule has anything to say about this type of file.
    fn reads(&self, path: &str) -> bool;

    /// Whether the file is a site whatever it holds. `path` is from the project's folder.
    fn bans_path(&self, _path: &str) -> bool {
        false
    }

    /// What finds its sites in one run over one project.
    fn judge<'m>(&'m self, around: &'m Surroundings<'m>) -> Judge<'m>;

    /// A register's `code` for a site in `path`, spelled as a match's would be.
    fn respell(&self, path: &str, code: &str) -> String {
        canonical(path, code)
    }
}

pub enum Judge<'m> {
    Alone(&'m dyn FileMatcher),
    Linked(Box<dyn Linked + 'm>),
    /// It judges all files at once.
    Imports(&'m import::Imports),
}

impl Judge<'_> {
    /// What a rule finds in one file, whose path in the tree is `file`.
    pub fn find(&self, file: &str, input: &Input, depth: Depth) -> std::result::Result<Findings, Unreadable> {
        crate::lang::unless_it_crashes(|| match self {
            Self::Alone(matcher) => Ok(Findings { matches: matcher.find(input)?, doubts: Vec::new() }),
            Self::Linked(linked) => linked.find(file, input, depth),
            Self::Imports(_) => Ok(Findings::default()),
        })
    }
}

/// A matcher that needs no other file than the one that it judges.
pub trait FileMatcher: Send + Sync {
    fn has_type(&self, path: &str) -> bool;

    fn is_path_a_site(&self, _path: &str) -> bool {
        false
    }

    /// The prefilter: `false` only if [`Self::find`] would find nothing.
    fn may_match(&self, path: &str, bytes: &[u8]) -> bool;

    fn find(&self, input: &Input) -> std::result::Result<Vec<Match>, Unreadable>;

    fn spelling(&self, path: &str, code: &str) -> String {
        if code == WHOLE_FILE {
            return code.to_owned();
        }
        canonical(path, code)
    }
}

impl<T: FileMatcher> Matcher for T {
    fn reads(&self, path: &str) -> bool {
        self.has_type(path)
    }

    fn bans_path(&self, path: &str) -> bool {
        self.is_path_a_site(path)
    }

    fn judge<'m>(&'m self, _: &'m Surroundings<'m>) -> Judge<'m> {
        Judge::Alone(self)
    }

    fn respell(&self, path: &str, code: &str) -> String {
        self.spelling(path, code)
    }
}

fn canonical(path: &str, code: &str) -> String {
    let spelled = tokens::canonical(Language::of_path(path).map(Language::dialect), code);
    if spelled.is_empty() { tokens::comment(code) } else { spelled }
}

#[derive(Clone, Debug)]
pub struct Waypoint {
    /// Its path in the tree, if it is not the match's own file.
    pub file: Option<Arc<str>>,
    pub span: Span,
    pub label: &'static str,
}

/// A place in one file that a rule matches.
#[derive(Clone, Debug, Default)]
pub struct Match {
    pub span: Span,
    pub symbol: Option<String>,
    pub code: String,
    /// The call that opened the handle which is written to.
    pub via: Option<String>,
    /// The words or name that matched, if the rule's message does not say.
    pub subject: Option<String>,
    /// What to say under the match.
    pub label: Option<String>,
    /// Other places that explain it.
    pub related: Vec<(Span, String)>,
    /// The places that a value passes, in order.
    pub way: Vec<Waypoint>,
    /// Advice for this match alone.
    pub hint: Option<String>,
    /// It is no site any more, but was one to an earlier release, so an entry for it still holds.
    pub is_excused: bool,
    /// For one that is stored short, the symbol and code that version 1 stored.
    pub in_full: Option<(Option<String>, String)>,
}
