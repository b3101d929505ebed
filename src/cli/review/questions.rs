//! What `review` asks about one finding.

use super::prompt::Prompt;
use crate::base::problem::Result;
use crate::base::text::one_line;
use crate::cli::Session;
use crate::engine::Finding;
use crate::engine::upkeep::{self, Terms};
use crate::register::verdict::{Fault, Status};
use crate::register::wording::place_of;
use crate::register::{self, Change};

const HELP: [&str; 9] = [
    "s  sanction the site; at its reason, the up arrow brings back earlier ones",
    "a  sanction it with the last reason again",
    "r  re-point the entry to the site that it moved to",
    "1  re-point the entry to the candidate with this number",
    "p  remove an entry that has no site",
    "n  go on to the next (Enter)",
    "b  go back one, and undo that answer",
    "q  quit; every answer so far is saved",
    "Only what the question lists applies to this finding, and a, b and h.",
];

pub(super) enum Answer {
    /// With the finding that the change is for.
    Save(Box<(Finding, Change)>),
    Skip,
    Back,
    Quit,
}

pub(super) struct Questions<'a> {
    pub session: &'a Session<'a>,
    pub prompt: Prompt,
    /// Reasons to choose from, the latest last.
    pub reasons: Vec<String>,
    pub last_reason: Option<String>,
}

impl Questions<'_> {
    /// `links` has a finding for each candidate. `may_prune` is false if the entry's site may be in a broken file.
    pub fn ask(&mut self, finding: &Finding, links: &[Finding], may_prune: bool) -> Result<Answer> {
        let can_sanction = finding.verdict.site().is_some_and(|site| finding.rule.policy.bar(&site.identity).is_none());
        let relinked = upkeep::relinked(finding);
        let removable = upkeep::prunable(finding, true).filter(|_| may_prune && finding.verdict.site().is_none());
        let numbers = if links.len() == 1 { "[1] relink".to_owned() } else { format!("[1-{}] relink", links.len()) };
        let offers = [
            (!links.is_empty(), numbers.as_str()),
            (can_sanction, "[s]anction"),
            (relinked.is_some(), "[r]elink"),
            (removable.is_some(), "[p]rune"),
            (true, "[n]ext"),
            (true, "[q]uit"),
        ];
        let menu: Vec<_> = offers.into_iter().filter(|(is_offered, _)| *is_offered).map(|(_, offer)| offer).collect();
        let candidate = |(index, link): (usize, &Finding)| {
            let (from, to) = (link.entry_in_tree()?, link.site_in_tree()?);
            Some(format!(
                "  {}: from {} to {}, line {}",
                index + 1,
                place_of(&from),
                place_of(&to),
                link.source()?.line()
            ))
        };
        self.session.console.say(links.iter().enumerate().filter_map(candidate))?;
        loop {
            let Some(typed) = self.prompt.ask(&format!("{}?", menu.join(", ")), &[])? else { return Ok(Answer::Quit) };
            let link = typed.parse::<usize>().ok().and_then(|number| links.get(number.checked_sub(1)?));
            let change = match typed.to_lowercase().as_str() {
                "q" | "quit" => return Ok(Answer::Quit),
                "" | "n" | "next" | "k" | "skip" => return Ok(Answer::Skip),
                "b" | "back" => return Ok(Answer::Back),
                "r" | "relink" if relinked.is_some() => relinked.clone(),
                "p" | "prune" if removable.is_some() => removable.cloned().map(Change::Remove),
                "s" | "sanction" if can_sanction => self.sanction(finding, None)?,
                "a" | "again" if can_sanction && self.last_reason.is_some() => {
                    self.sanction(finding, self.last_reason.clone())?
                }
                _ if link.is_some() => link.and_then(upkeep::relinked),
                _ => self.session.console.say(HELP).map(|()| None)?,
            };
            if let Some(change) = change {
                return Ok(Answer::Save(Box::new((link.unwrap_or(finding).clone(), change))));
            }
        }
    }

    /// `None` if the person gives up, or has been told what is wrong with the answer.
    fn sanction(&mut self, finding: &Finding, reason: Option<String>) -> Result<Option<Change>> {
        let terms = self.terms(finding, reason);
        match terms.and_then(|it| it.map_or(Ok(None), |terms| upkeep::sanction(finding, &terms, self.session.today))) {
            Ok(change) => {
                self.last_reason =
                    change.as_ref().and_then(|it| it.sides().1?.reason.clone()).or(self.last_reason.take());
                Ok(change)
            }
            Err(refusal) => self.session.console.say([format!("{}: {}", refusal.message, refusal.help)]).map(|()| None),
        }
    }

    fn terms(&mut self, finding: &Finding, given: Option<String>) -> Result<Option<Terms>> {
        let (old, policy) = (finding.verdict.entry().map(|entry| &entry.sanction), &finding.rule.policy);
        // The reason that debt was adopted with says nothing about this site.
        let offered = old
            .filter(|it| !it.is_adopted)
            .and_then(|it| it.reason.as_deref())
            .filter(|it| Fault::of_reason(it).is_none());
        let question =
            offered.map_or_else(|| "reason:".to_owned(), |it| format!("reason (Enter keeps \"{}\"):", one_line(it)));
        let typed = if given.is_some() { given } else { self.prompt.ask(&question, &self.reasons)? };
        let Some(reason) = typed.filter(|it| !it.is_empty() || offered.is_some()) else { return Ok(None) };
        // Even a refused reason is worth bringing back, to be mended.
        self.reasons.extend(Some(reason.clone()).filter(|it| !it.is_empty()));
        let mut ask_if = |is_needed: bool, question: &str| {
            if is_needed { self.prompt.ask(question, &[]).map(|it| it.filter(|it| !it.is_empty())) } else { Ok(None) }
        };
        let owner = ask_if(policy.requires_owner && old.is_none_or(|it| it.owner.is_none()), "owner:")?;
        let expires =
            ask_if(policy.requires_expiry || finding.verdict.status() == Status::Expired, "expires (YYYY-MM-DD):")?;
        let expires = expires.as_deref().map(register::parse_date).transpose()?;
        Ok(Some(Terms { reason: Some(reason).filter(|it| !it.is_empty()), owner, expires }))
    }
}
