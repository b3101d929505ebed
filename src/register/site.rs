//! Sites and register entries: the two things that a verdict compares.

use jiff::civil::Date;

use crate::base::document::Location;
use crate::identity::Identity;

/// A place in the tree that a rule matches.
#[derive(Clone, Debug)]
pub struct Site {
    pub identity: Identity,
    /// What an entry may call it too: the name that an earlier release gave it, or its code before it was concealed.
    pub aliases: Vec<Identity>,
    pub at: Location,
    /// What another linter said of it.
    pub message: Option<String>,
    /// The words or name that matched, if the rule's message does not say.
    pub subject: Option<String>,
    /// What to say under the code.
    pub label: Option<String>,
    /// Other places in the file that explain it.
    pub related: Vec<(Location, String)>,
    /// The places that a value passes, in order, in this file and others.
    pub way: Vec<(Location, &'static str)>,
    /// The project's own helper that does what is wanted here.
    pub cure: Option<String>,
    /// Advice for this site alone.
    pub hint: Option<String>,
    /// Whether it needs no entry, though it may have one from an earlier release.
    pub is_excused: bool,
}

impl Site {
    pub fn new(identity: Identity, at: Location) -> Self {
        Self {
            identity,
            aliases: Vec::new(),
            at,
            message: None,
            subject: None,
            label: None,
            related: Vec::new(),
            way: Vec::new(),
            cure: None,
            hint: None,
            is_excused: false,
        }
    }

    /// Every identity that an entry for it may have, its own first. Whether a rule is secret never voids an entry.
    pub fn names(&self) -> impl Iterator<Item = Identity> {
        let plain = std::iter::once(&self.identity).chain(&self.aliases);
        plain.clone().cloned().chain(plain.map(Identity::concealed))
    }
}

/// A team's decision to allow one site.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sanction {
    pub identity: Identity,
    pub reason: Option<String>,
    pub owner: Option<String>,
    /// The last UTC day on which it holds.
    pub expires: Option<Date>,
    /// Debt taken in whole, which nobody has reviewed yet.
    pub is_adopted: bool,
}

/// A sanction as it stands in a register.
#[derive(Clone, Debug)]
pub struct Entry {
    pub sanction: Sanction,
    /// Its `[[sanction]]` line.
    pub at: Location,
    /// Each of its keys, with the value.
    pub keys: Vec<(String, Location)>,
    /// Where the entry before it ends.
    pub(super) floor: usize,
}

impl Entry {
    /// From its first line to its last value.
    pub fn whole(&self) -> Location {
        self.at.document.at(self.at.span.to(self.keys.last().map_or(&self.at, |(_, at)| at).span))
    }

    /// The line of `key`, else the entry's first.
    pub fn place_of(&self, key: &str) -> &Location {
        self.keys.iter().find(|(name, _)| name == key).map_or(&self.at, |(_, at)| at)
    }
}
