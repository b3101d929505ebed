//! The words that decide which files a flow rule reads.

use crate::base::memo::Memo;
use crate::check::names::NameSet;
use crate::check::trigger::Prefilter;

pub struct Filters {
    /// A file must pass this to hold a site on its own.
    pub alone: Prefilter,
    /// One that has no announced name must pass this to hold a site, or to announce anything.
    pub seed: Prefilter,
    /// And this to pass on one of the rule's names.
    pub relay: Prefilter,
    /// Without any of these words, a file gives others nothing of its own.
    pub any: Prefilter,
    /// Whether each broken file passes `seed`, and `any`. Every name of a Go package asks about all of its broken files.
    pub broken: Memo<String, [bool; 2]>,
    /// The names that a relay may pass on.
    pub relayed: NameSet,
    /// All of the rule's names.
    pub names: NameSet,
    /// Only for a plain flow, which starts from them.
    pub sources: Option<NameSet>,
    /// Only for the file-write check.
    pub data: Option<Data>,
}

/// The signs that a function may give serialized data.
pub struct Data {
    pub sources: Prefilter,
    /// Whether each file passes that.
    pub has_source: Memo<String, bool>,
    /// Of the formats that are on, in lower case.
    pub extensions: Vec<String>,
}
