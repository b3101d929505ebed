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
