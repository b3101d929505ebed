//! What other files need to know of one definition. It owns all that it holds.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::spec::Access;
use crate::analysis::FieldArgument;
use crate::check::taint::behaviour::{Behaviour, Input, Way};
use crate::check::vocabulary::{Word, word};

/// A definition, or a member of one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub file: Arc<str>,
    /// `save`, `Store.save`, or `make()` for the function that `make` returns.
    pub symbol: String,
    pub topic: Topic,
}

/// What is asked of a definition. Each question leads to others of its own kind only, which keeps them few.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Topic {
    /// What it is announced for. In a plain flow that is all that it does.
    Effects,
    /// The same, when it is given an open file. Very many functions write to a stream, so only then is that followed.
    Stream,
    /// Whether it gives serialized data, or passes it on.
    Data,
    Path,
    Moves,
    /// How a file is opened that is given this constant for its mode.
    Mode,
    /// Which arguments a class keeps in its fields.
    Fields,
}

impl Key {
    /// The top-level name that it is reached through.
    pub fn root(&self) -> &str {
        root_of(&self.symbol)
    }

    /// The word that a use of it ends in.
    pub fn last_word(&self) -> Word {
        word(root_of(self.symbol.rsplit('.').next().unwrap_or_default()))
    }
}

pub fn root_of(symbol: &str) -> &str {
    symbol.split(['.', '(']).next().unwrap_or(symbol)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    pub behaviour: Arc<Behaviour>,
    pub files: FileEffects,
    /// Whether any use of it may be a site, so that its users must be searched for.
    pub is_announced: bool,
}

impl Summary {
    /// Whether it says no more than that the definition is there.
    pub fn is_inert(&self) -> bool {
        self.behaviour.is_inert() && self.files == FileEffects::default() && !self.is_announced
    }
}

/// A name may be defined twice, as for two platforms. The definition that does most stands for it, with the paths of all.
pub fn one_for_each(mut all: Vec<(Key, Summary)>) -> BTreeMap<Key, Summary> {
    all.sort_by_key(|(_, it)| (it.is_announced, !it.is_inert()));
    let mut chosen: BTreeMap<Key, Summary> = BTreeMap::new();
    for (key, mut summary) in all {
        let mut others = chosen.remove(&key).map(|it| it.files.paths).unwrap_or_default();
        others.retain(|it| !summary.files.paths.contains(it));
        summary.files.paths.append(&mut others);
        chosen.insert(key, summary);
    }
    chosen
}

/// What a definition does with files. Its paths have a hole for each input.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileEffects {
    /// Its result, as a path.
    pub paths: Vec<SymbolicPath>,
    /// Its value as a mode, for a call that reads this key of an options object, or any.
    pub modes: Vec<(Option<&'static str>, Access)>,
    /// Whether those flags empty the file, whatever others stand beside them.
    pub empties: bool,
    pub fields: Vec<FieldArgument>,
    /// How its result opens a file, if that is a builder such as Rust's `OpenOptions`.
    pub builds: Option<Access>,
    /// Its result, as a handle.
    pub opens: Vec<Target>,
    /// The sinks, by their places in the rule, for which that handle is an encoder.
    pub encodes: Vec<usize>,
    /// The files that it opens and passes to a callback.
    pub loans: Vec<Loan>,
    /// Where each of the behaviour's leaks goes.
    pub writes: Vec<Write>,
    /// What it renames, and to what.
    pub moves: Vec<(SymbolicPath, Vec<SymbolicPath>)>,
}

impl FileEffects {
    /// Whether it opens or writes a file by its path, and not only a stream that it is given.
    pub fn has_own_file(&self) -> bool {
        let lent = self.loans.iter().map(|it| &it.target);
        let mut targets = self.writes.iter().flat_map(|it| &it.targets).chain(&self.opens).chain(lent);
        targets.any(|it| matches!(it, Target::File { .. }))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Loan {
    /// The position of the callback among its parameters, and of the file among the callback's.
    pub callback: usize,
    pub position: usize,
    pub target: Target,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    pub targets: Vec<Target>,
    /// Whether it writes an input as it is, or serializes it, rather than put it among words of its own.
    pub is_whole: bool,
    /// By their options' names.
    pub switches: Vec<(String, Switch)>,
}

impl Write {
    /// Only the name of the caller's file can make a site of such a write.
    pub fn is_own_text_to_stream(&self) -> bool {
        !self.is_whole && self.targets.iter().all(|it| matches!(it, Target::Stream(_)))
    }
}

/// How a caller asks a helper to write atomically instead, or to append.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    /// `def put(path, text, atomic=True)`. It has no index if it is taken by keyword alone.
    Parameter { index: Option<usize>, is_default: bool },
    /// `put(path, text, { atomic: true })`.
    InOptions,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Stream(Hole),
    File { paths: Vec<SymbolicPath>, access: Access, modes: Vec<ModeHole>, way: Way },
}

/// An input that may give a file another mode.
#[derive(Clone, Debug, PartialEq)]
pub struct ModeHole {
    pub hole: Hole,
    /// Whether anything that is given takes the place of the helper's own mode.
    pub replaces: bool,
}

/// Something that the user of a definition fills in.
#[derive(Clone, Debug, PartialEq)]
pub struct Hole {
    pub giver: Giver,
    pub input: Input,
}

/// Which call gives an input, and how.
#[derive(Clone, Debug, PartialEq)]
pub enum Giver {
    Caller,
    /// The same through a `*args` or a `**kwargs`: at the input's position, if it has one, or under this keyword.
    Forwarder(String),
    /// The call of the function that made the receiver, such as `__init__`. With its name, and the parameter's keyword.
    Maker(String, String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SymbolicPath {
    pub text: String,
    pub persistence: Persistence,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Persistence {
    #[default]
    Lasting,
    /// In a folder for temporary files, under a name that is not temporary itself.
    InTemporaryFolder,
    /// A temporary file, a device or a descriptor: nothing that a later run reads.
    Transient,
}
