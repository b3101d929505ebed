//! How messages name a site or an entry.

use super::site::Entry;
use crate::base::text::{clip, one_line};
use crate::identity::Identity;

/// The entry's reason, in quotes.
pub fn reason_of(entry: &Entry) -> String {
    format!("\"{}\"", one_line(entry.sanction.reason.as_deref().unwrap_or_default()))
}

/// `lib/a.mjs (save)`.
pub fn place_of(identity: &Identity) -> String {
    format!("{}{}", identity.path, identity.symbol.as_ref().map(|symbol| format!(" ({symbol})")).unwrap_or_default())
}

/// The code, and what opened its handle.
pub fn code_of(identity: &Identity) -> String {
    format!(
        "{}{}",
        clip(&identity.code, 300),
        identity.via.as_ref().map(|via| format!(" via {}", clip(via, 200))).unwrap_or_default()
    )
}

/// All that people wrote in an entry, a line each, to be shown before it goes.
pub fn last_words(entry: &Entry) -> Vec<String> {
    let owner = entry.sanction.owner.iter().map(|owner| format!("  its owner was {owner}"));
    let comments = entry.inner_comments().map(|comment| format!("  it had the comment {comment}"));
    [format!("  its reason was {}", reason_of(entry))].into_iter().chain(owner).chain(comments).collect()
}
