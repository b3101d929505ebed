//! What passes between the engine and a rule that looks beyond the file that it judges.

use std::any::Any;
use std::sync::Arc;

use super::vocabulary::Vocabulary;
use super::{Input, Match};
use crate::base::paths;
use crate::identity::Identity;
use crate::lang::{Language, Unreadable};
use crate::modules::{Gap, Modules};

/// One rule's view of its project. Paths are in the tree.
pub struct Surroundings<'s> {
    pub modules: &'s Modules,
    pub root: &'s str,
    /// Whether names and values are followed into a file.
    pub follows: &'s (dyn Fn(&str) -> bool + Sync),
    pub scope: &'s dyn Bounds,
}

/// Where a rule applies. Paths are from the project's folder.
pub trait Bounds: Sync {
    fn has(&self, path: &str) -> bool;
    fn is_seam(&self, path: &str, symbol: Option<&str>) -> bool;
    fn skips_tests(&self) -> bool;
    /// Whether values are followed only within each file.
    fn keeps_to_file(&self) -> bool;
}

impl Surroundings<'_> {
    /// A path as rules and registers spell it.
    pub fn relative(&self, path: &str) -> String {
        Some(paths::route(self.root, path)).filter(|it| !it.is_empty()).unwrap_or_else(|| ".".to_owned())
    }
}

#[derive(Default)]
pub struct Findings {
    pub matches: Vec<Match>,
    pub doubts: Vec<Doubt>,
}

/// Something that a file's verdict may depend on, and that could not be seen.
#[derive(Clone)]
pub struct Doubt {
    pub about: Unknown,
    /// If only some entries can depend on it, a text that their code holds.
    pub clue: Option<String>,
}

#[derive(Clone)]
pub enum Unknown {
    /// It `matters` if it could hide a site, and not only explain an entry.
    File {
        gap: Arc<Gap>,
        matters: bool,
    },
    Import(Unresolved),
    /// A file that is not looked into: an excluded one, or another project's.
    LeftOut,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unresolved {
    pub importer: String,
    pub written: String,
}

/// A reason to judge a file that lacks a rule's own words.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lead {
    /// It has this word, under which another file exports something of interest.
    Word(String),
    /// The same for Go, where a file must also be in this folder or import it.
    InPackage { word: String, folder: String },
    /// It imports this file, whose export can be taken under any name.
    Module(String),
    /// It is this file. Something new is asked of it, or else what it has asked about has changed and it `is_judged` again.
    File { path: String, is_judged: bool },
}

/// How far the names of a file are followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Only those that have one of the rule's own words. That is enough for a file that no lead points to.
    OwnWords,
    All,
}

/// What a rule has learnt in one run, for a later one over the same project.
pub type Lessons = Arc<dyn Any + Send + Sync>;

/// A matcher for one run over one project.
pub trait Linked: Sync {
    /// `false` only if, without a lead, the file can hold no site.
    fn may_match(&self, path: &str, bytes: &[u8]) -> bool;

    /// `false` only if, without a lead, the file can give none.
    fn may_lead(&self, path: &str, bytes: &[u8], vocabulary: &dyn Fn() -> Arc<Vocabulary>) -> bool;

    /// Whether a file can hold code that uses another's.
    fn can_use(&self, _file: &str) -> bool {
        true
    }

    /// Whether a file that it does not judge can matter to those that it does.
    fn looks_into(&self, _file: &str) -> bool {
        true
    }

    /// Whether a file that this lead points to must be judged again after [`Depth::OwnWords`].
    fn is_news(&self, path: &str, lead: &Lead) -> bool;

    /// Whether leads cannot find all its sites, so that each file in scope must be followed in full.
    fn needs_every_file(&self) -> bool;

    /// Whether it works in rounds, learning from each file for the next. Then `find` does the work of `leads` too, and
    /// leads come from `settle`.
    fn learns(&self) -> bool {
        false
    }

    /// Whether what it has just made of a file is likely to bring it back there.
    fn may_return_to(&self, _file: &str) -> bool {
        false
    }

    /// Ends a round. Each lead comes with the language that it is for.
    fn settle(&self) -> Vec<(Language, Lead)> {
        Vec::new()
    }

    fn lessons(&self) -> Option<Lessons> {
        None
    }

    /// Judges by these, and learns no more.
    fn recall(&mut self, _lessons: Lessons) {}

    /// The project's own way to do without a site in this file and symbol, if it has one.
    fn cure(&self, _file: &str, _symbol: Option<&str>) -> Option<String> {
        None
    }

    /// `file` is the input's path in the tree.
    fn find(&self, file: &str, input: &Input, depth: Depth) -> Result<Findings, Unreadable>;

    fn leads(&self, file: &str, input: &Input, depth: Depth) -> Vec<Lead>;

    /// What could hide a site that an entry has and that was not found, beyond the doubts of its file.
    fn doubts_about(&self, _file: &str, _site: &Identity) -> Vec<Doubt> {
        Vec::new()
    }

    /// The files in which some calls were not followed, for their cost.
    fn cut_short(&self) -> Vec<String> {
        Vec::new()
    }

    /// The names that the rule gives as `path#symbol`, and the project does not have.
    fn missing_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// What other files' verdicts can depend on in this one. While it is the same, an edit changes none of them.
    fn interface(&self, file: &str, input: &Input) -> String;
}
