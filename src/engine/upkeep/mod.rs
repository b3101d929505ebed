//! Decides how a register changes. The commands do the reading and writing.

mod by_hand;
mod place;

use std::collections::BTreeSet;
use std::sync::Arc;

use jiff::civil::Date;

use crate::base::document::Document;
use crate::base::problem::{Problem, Result};
use crate::base::wildcard::is_like;
use crate::engine::Finding;
use crate::identity::Identity;
use crate::identity::digest::is_digest;
use crate::register::Change;
use crate::register::site::{Entry, Sanction, Site};
use crate::register::verdict::{Fault, Gone, Status, Verdict};
pub use by_hand::{Handle, link, linked_by_hand};
pub use place::finding_at;

/// What a person says when they sanction a site.
#[derive(Clone)]
pub struct Terms {
    /// `None` keeps the one that the site's entry has.
    pub reason: Option<String>,
    pub owner: Option<String>,
    pub expires: Option<Date>,
}

/// The change that sanctions the finding's site on these terms; `None` if it already is.
pub fn sanction(finding: &Finding, terms: &Terms, today: Date) -> Result<Option<Change>> {
    let Some(site) = finding.verdict.site() else { return Ok(None) };
    // A moved entry may belong to another site after all, so it is left for `relink` or `prune`.
    let old = finding.verdict.entry().filter(|_| finding.verdict.status() != Status::Moved || terms.reason.is_none());
    let kept = old.map(|old| &old.sanction);
    if old.is_none() && terms.reason.is_none() {
        let help = "give --reason TEXT; if it is an old site after all, `seamlint relink FROM TO` brings its reason";
        return Err(Problem::new("this site has no entry whose reason could be kept", help).at(site.at.clone()));
    }
    // Debt that keeps its reason has not been reviewed, and its date still holds.
    let is_adopted = terms.reason.is_none() && kept.is_some_and(|it| it.is_adopted);
    let is_dated = |it: &&Sanction| terms.reason.is_none() || !it.is_expired(today) && !it.is_adopted;
    let new = Sanction {
        identity: old.map_or_else(|| site.identity.clone(), |old| identity_for(old, site)),
        reason: terms.reason.clone().or(kept.and_then(|it| it.reason.clone())),
        owner: terms.owner.clone().or(kept.and_then(|it| it.owner.clone())),
        expires: terms.expires.or(kept.filter(is_dated).and_then(|it| it.expires)),
        is_adopted,
    };
    check(finding, &new, today)?;
    match old {
        None => Ok(Some(Change::Add(new))),
        Some(old) if old.sanction == new && finding.verdict.status() != Status::Moved => Ok(None),
        Some(old) if would_lose_reason(finding, old, terms) => {
            let help = "to reword its reason, edit this line; to renew it, give --expires";
            Err(Problem::new("this site is already sanctioned, with another reason", help)
                .at(old.place_of("reason").clone()))
        }
        Some(old) => Ok(Some(Change::Replace(old.clone(), new))),
    }
}

/// Whether a sound, reviewed reason would be overwritten with nothing else to show for it.
fn would_lose_reason(finding: &Finding, old: &Entry, terms: &Terms) -> bool {
    let is_renewed = terms.expires.is_some() && old.sanction.expires.is_some();
    finding.verdict.status() == Status::Sanctioned
        && !old.sanction.is_adopted
        && !is_renewed
        && terms.reason.is_some()
        && old.sanction.reason != terms.reason
}

/// An error if `lint` would not accept the sanction.
fn check(finding: &Finding, sanction: &Sanction, today: Date) -> Result<()> {
    if let Some(fault) = finding.rule.policy.fault(sanction) {
        let help = match fault {
            Fault::NoOwner => "add --owner WHO".to_owned(),
            Fault::NoExpiry => "add --expires YYYY-MM-DD".to_owned(),
            Fault::NoReason | Fault::ShortReason | Fault::Placeholder | Fault::Contested => {
                "say in a sentence why this code is right as it is".to_owned()
            }
            Fault::NotSanctionable(_) | Fault::NoSanctionsAllowed => finding
                .rule
                .advice(&sanction.identity.path, finding.verdict.site().and_then(|it| it.cure.as_ref()))
                .unwrap_or_else(|| "fix the code".to_owned()),
        };
        return Err(Problem::new(fault.to_string(), help));
    }
    check_expiry(sanction.expires, today)
}

pub fn check_expiry(last: Option<Date>, today: Date) -> Result<()> {
    let refusal = |last| {
        Problem::new(
            format!("the expiry date {last} is in the past"),
            format!("give `--expires` {today} or a later date"),
        )
    };
    last.filter(|&it| it < today).map(refusal).map_or(Ok(()), Err)
}

/// The entry that `prune` removes for this finding, if any.
pub fn prunable(finding: &Finding, is_forced: bool) -> Option<&Entry> {
    match &finding.verdict {
        Verdict::Stale { entry, why: Gone::Site | Gone::File } if !finding.is_in_doubt() => Some(entry),
        Verdict::Stale { entry, .. } | Verdict::Changed(_, entry) | Verdict::Unscanned(entry, _) if is_forced => {
            Some(entry)
        }
        _ => None,
    }
}

/// Whether the entry's site could have moved into a file that cannot be judged. `text_of` is `None` if it cannot be read.
pub fn may_be_hidden(
    findings: &[Finding],
    text_of: impl Fn(&Finding) -> Option<Arc<Document>>,
) -> impl Fn(&Finding) -> bool {
    let unjudged = findings.iter().filter(|it| it.verdict.status() == Status::Unjudged);
    // Each entry searches these, and they are far shorter than the file.
    let distinct_words =
        |it: Arc<Document>| Vec::from_iter(BTreeSet::from_iter(it.text.split(|c: char| !c.is_alphabetic()))).join(" ");
    let unjudged: Vec<_> = unjudged.map(|it| (&it.rule.id, text_of(it).map(distinct_words))).collect();
    move |finding| {
        let Some(entry) = finding.verdict.entry() else { return false };
        let code = Some(entry.sanction.identity.code.as_str()).filter(|it| !is_digest(it)).unwrap_or_default();
        let words =
            code.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 2 && !matches!(*word, "this" | "self"));
        let mut same_rule = unjudged.iter().filter(|(rule, _)| is_like(rule, &finding.rule.id));
        same_rule.any(|(_, document)| document.as_ref().is_none_or(|it| words.clone().all(|word| it.contains(word))))
    }
}

/// The change that `relink` makes for this finding, if any.
pub fn relinked(finding: &Finding) -> Option<Change> {
    let (site, entry) = finding.verdict.site().zip(finding.verdict.entry())?;
    // An entry that matches under an alias gets the site's own name. A digest is never turned back into code.
    let is_outdated = site.identity != entry.sanction.identity && site.identity.concealed() != entry.sanction.identity;
    let status = finding.verdict.status();
    if status == Status::Changed || !is_outdated && status != Status::Moved {
        return None;
    }
    Some(Change::Replace(entry.clone(), Sanction { identity: identity_for(entry, site), ..entry.sanction.clone() }))
}

/// What replaces the entry's identity. A digest stays one.
fn identity_for(entry: &Entry, site: &Site) -> Identity {
    if is_digest(&entry.sanction.identity.code) { site.identity.concealed() } else { site.identity.clone() }
}

/// A warning for each register that holds a secret as it is.
pub fn plain_secrets(findings: &[Finding]) -> Vec<Problem> {
    let is_bare = |it: &&Finding| {
        it.verdict.site().is_some_and(|site| is_digest(&site.identity.code))
            && it.verdict.status() == Status::Sanctioned
    };
    let entries = findings.iter().filter(is_bare).filter_map(|it| it.verdict.entry());
    let bare: BTreeSet<_> =
        entries.filter(|it| !is_digest(&it.sanction.identity.code)).map(|it| it.at.path()).collect();
    let help = "`seamlint relink`, with the same reports, stores a digest in its place";
    bare.into_iter().map(|register| Problem::new(format!("{register} holds a secret in plain text"), help)).collect()
}

/// The entry that takes in a new site as debt, unless its rule forbids that, or it may have a reason already.
pub fn adoption(finding: &Finding, terms: &Terms, today: Date) -> Result<Option<Change>> {
    let Verdict::New(site) = &finding.verdict else { return Ok(None) };
    if finding.rule.policy.bar(&site.identity).is_some() || finding.is_in_doubt() {
        return Ok(None);
    }
    let Terms { reason, owner, expires } = terms.clone();
    let sanction = Sanction { identity: site.identity.clone(), reason, owner, expires, is_adopted: true };
    check(finding, &sanction, today).map(|()| Some(Change::Add(sanction)))
}
