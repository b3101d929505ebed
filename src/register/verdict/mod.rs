//! Compares one rule's sites with its register. Pure: even today's date is an argument.

mod equal;
mod policy;

use std::collections::HashMap;

use jiff::civil::Date;
pub use policy::{Fault, Policy};

use crate::base::document::Location;
use crate::base::omission::Omission;
use crate::identity::Identity;
use crate::register::site::{Entry, Site};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    New,
    Stale,
    Moved,
    Changed,
    Unscanned,
    Expired,
    Invalid,
    Unjudged,
    Sanctioned,
}

impl Status {
    pub const ALL: [Self; 9] = [
        Self::New,
        Self::Stale,
        Self::Moved,
        Self::Changed,
        Self::Unscanned,
        Self::Expired,
        Self::Invalid,
        Self::Unjudged,
        Self::Sanctioned,
    ];

    /// Whether it is of a site that has no entry under its present identity.
    pub fn lacks_entry(self) -> bool {
        matches!(self, Self::New | Self::Moved | Self::Changed)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Stale => "stale",
            Self::Moved => "moved",
            Self::Changed => "changed",
            Self::Unscanned => "unscanned",
            Self::Expired => "expired",
            Self::Invalid => "invalid",
            Self::Unjudged => "unjudged",
            Self::Sanctioned => "sanctioned",
        }
    }
}

/// What a run learnt about one file.
#[derive(Clone, Debug)]
pub enum Coverage {
    Scanned,
    Deleted,
    /// It exists but was left out, for this reason.
    Unscanned(Omission),
    Unjudged(Failure),
    /// It is outside a partial run.
    NotAsked,
}

/// Why a file could not be judged.
#[derive(Clone, Debug)]
pub struct Failure {
    pub cause: String,
    pub at: Option<Location>,
}

/// Why an entry has no site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gone {
    Site,
    File,
    /// It may be behind an import that resolves to nothing.
    Unresolved,
    /// It may be of something that the rule still has under an old name or path.
    Misnamed,
    /// Its call is still there, and leads into a file that is not scanned.
    LeftOut,
    /// A merge left two entries for its site, and a person has yet to choose.
    Contested,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    Sanctioned(Site, Entry),
    New(Site),
    Stale {
        entry: Entry,
        why: Gone,
    },
    Moved(Site, Entry),
    Changed(Site, Entry),
    Unscanned(Entry, Omission),
    Expired(Site, Entry),
    Invalid(Site, Entry, Fault),
    /// One for each entry of the file, or one with no entry.
    Unjudged {
        path: String,
        failure: Failure,
        entry: Option<Entry>,
    },
}

impl Verdict {
    /// Of a site and its own entry.
    pub fn of_pair(site: Site, entry: Entry, policy: &Policy, today: Date) -> Self {
        match policy.fault(&entry.sanction) {
            Some(fault) => Self::Invalid(site, entry, fault),
            None if entry.sanction.is_expired(today) => Self::Expired(site, entry),
            None => Self::Sanctioned(site, entry),
        }
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Sanctioned(..) => Status::Sanctioned,
            Self::New(_) => Status::New,
            Self::Stale { .. } => Status::Stale,
            Self::Moved(..) => Status::Moved,
            Self::Changed(..) => Status::Changed,
            Self::Unscanned(..) => Status::Unscanned,
            Self::Expired(..) => Status::Expired,
            Self::Invalid(..) => Status::Invalid,
            Self::Unjudged { .. } => Status::Unjudged,
        }
    }

    pub fn site(&self) -> Option<&Site> {
        match self {
            Self::Sanctioned(site, _)
            | Self::New(site)
            | Self::Moved(site, _)
            | Self::Changed(site, _)
            | Self::Expired(site, _)
            | Self::Invalid(site, ..) => Some(site),
            Self::Stale { .. } | Self::Unscanned(..) | Self::Unjudged { .. } => None,
        }
    }

    pub fn entry(&self) -> Option<&Entry> {
        match self {
            Self::Sanctioned(_, entry)
            | Self::Stale { entry, .. }
            | Self::Moved(_, entry)
            | Self::Changed(_, entry)
            | Self::Unscanned(entry, _)
            | Self::Expired(_, entry)
            | Self::Invalid(_, entry, _) => Some(entry),
            Self::Unjudged { entry, .. } => entry.as_ref(),
            Self::New(_) => None,
        }
    }

    /// The site's identity, else the entry's.
    pub fn identity(&self) -> Option<&Identity> {
        self.site().map(|site| &site.identity).or(self.entry().map(|entry| &entry.sanction.identity))
    }

    /// The source file, from the project's root.
    pub fn path(&self) -> &str {
        match self {
            Self::Unjudged { path, .. } => path,
            _ => self.identity().map_or("", |identity| &identity.path),
        }
    }
}

/// Nothing is moved or changed yet: that takes all projects, and [`super::pairing`].
///
/// `coverage` has every file that has an entry or could not be judged. Sites come in the order of their files' text.
pub fn judge(
    mut sites: Vec<Site>,
    entries: Vec<Entry>,
    coverage: &HashMap<String, Coverage>,
    policy: &Policy,
    today: Date,
) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    let mut silent_failures: HashMap<_, _> = coverage.iter().collect();
    let mut comparable = Vec::new();
    for entry in entries {
        let path = entry.sanction.identity.path.clone();
        silent_failures.remove(&path);
        match coverage.get(&path) {
            Some(Coverage::Scanned | Coverage::Deleted) => comparable.push(entry),
            Some(Coverage::Unscanned(why)) => verdicts.push(Verdict::Unscanned(entry, *why)),
            Some(Coverage::Unjudged(failure)) => {
                verdicts.push(Verdict::Unjudged { path, failure: failure.clone(), entry: Some(entry) })
            }
            Some(Coverage::NotAsked) | None => {}
        }
    }
    for (path, coverage) in silent_failures {
        if let Coverage::Unjudged(failure) = coverage {
            verdicts.push(Verdict::Unjudged { path: path.clone(), failure: failure.clone(), entry: None });
        }
    }

    // Of identical entries the sound ones are kept, so that `prune` takes the weakest.
    let mut marks: HashMap<Identity, usize> = HashMap::new();
    comparable
        .iter()
        .filter(|it| it.is_marked_contested())
        .for_each(|it| *marks.entry(it.sanction.identity.clone()).or_default() += 1);
    let is_contested = |it: &Entry| marks.get(&it.sanction.identity) > Some(&1) && it.is_marked_contested();
    comparable.sort_by_key(|it| {
        (
            is_contested(it),
            policy.fault(&it.sanction).is_some() || it.sanction.is_expired(today),
            it.sanction.is_adopted,
        )
    });
    // An excused site takes no entry from a twin that needs one.
    sites.sort_by_key(|it| it.is_excused);
    let partners = equal::partners(&sites, &comparable);
    let mut entries: Vec<_> = comparable.into_iter().map(Some).collect();
    for (site, partner) in sites.into_iter().zip(partners) {
        let Some(entry) = partner.and_then(|index| entries[index].take()) else {
            verdicts.extend((!site.is_excused).then_some(Verdict::New(site)));
            continue;
        };
        let is_contested = is_contested(&entry) && policy.fault(&entry.sanction).is_none();
        verdicts.push(match is_contested {
            true => Verdict::Invalid(site, entry, Fault::Contested),
            false => Verdict::of_pair(site, entry, policy, today),
        });
    }
    for entry in entries.into_iter().flatten() {
        let why = match coverage.get(&entry.sanction.identity.path) {
            _ if is_contested(&entry) => Gone::Contested,
            Some(Coverage::Deleted) => Gone::File,
            _ => Gone::Site,
        };
        verdicts.push(Verdict::Stale { entry, why });
    }
    verdicts
}
