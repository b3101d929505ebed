//! What every format says about a finding: what happened, and what to do next.

use super::Report;
use super::commands::{handle, place_argument};
use crate::base::escape::shell_word;
use crate::base::text::{capitalised, clip, count};
use crate::check::RuleKind;
use crate::engine::{Candidate, DEPENDS_ON, Finding};
use crate::identity::Identity;
use crate::register::site::Site;
use crate::register::verdict::{Fault, Gone, Status, Verdict};
use crate::register::wording::{code_of, place_of, reason_of};

pub struct Wording {
    pub headline: String,
    /// A sentence, which leads to `command` if there is one. A match of `find` has none.
    pub next: String,
    pub command: Option<String>,
}

impl Wording {
    /// Everything on one line.
    pub fn line(&self) -> String {
        if self.next.is_empty() {
            return self.headline.clone();
        }
        let command = self.command.as_ref().map(|command| format!(": {command}")).unwrap_or_default();
        format!("{} {}{command}", sentence(&self.headline), capitalised(&self.next))
    }
}

fn sentence(text: &str) -> String {
    if text.ends_with('.') || text.ends_with(".\"") { text.to_owned() } else { format!("{text}.") }
}

impl Report<'_> {
    /// `shown` spells a path of the tree for the reader.
    pub fn wording(&self, finding: &Finding, shown: &dyn Fn(&str) -> String) -> Wording {
        let rule = &finding.rule;
        // Only its target tells one import of a file from another.
        let place_of = |it: &Identity| match rule.kind {
            Some(RuleKind::Import) => format!("{} -> {}", it.path, it.code),
            _ => place_of(it),
        };
        let run = |command: &str| Some(format!("seamlint {command}{}", self.flags));
        // Without its path and its rule it would take every changed entry too.
        let forced_prune =
            || format!("prune --force {} --rule {}", place_argument(&shown(&finding.path())), shell_word(&rule.id));
        let sanction = |site: &Site| {
            Some(self.sanction_command(finding, site, shown)).filter(|_| rule.policy.bar(&site.identity).is_none())
        };
        let cure = |site: &Site, otherwise: &str| {
            let advice = rule.advice(&site.identity.path, site.cure.as_ref()).unwrap_or_else(|| "fix it".to_owned());
            let advice = advice.trim_end_matches('.');
            match rule.policy.bar(&site.identity) {
                Some(bar) => format!("{advice} ({bar})"),
                None => format!("{advice}; else {otherwise}"),
            }
        };
        let (headline, next, command) = match &finding.verdict {
            Verdict::New(site) if rule.is_query => (clip(&site.identity.code, 120).into_owned(), String::new(), None),
            Verdict::New(site) => {
                let subject = site.subject.as_ref().map(|subject| format!(": \"{}\"", clip(subject, 80)));
                (
                    site.message.as_ref().unwrap_or(&rule.message).clone() + &subject.unwrap_or_default(),
                    cure(site, "sanction it"),
                    sanction(site),
                )
            }
            Verdict::Stale { entry, why: Gone::Contested } | Verdict::Invalid(_, entry, Fault::Contested) => (
                format!("a merge left two entries for {}", place_of(&entry.sanction.identity)),
                "choose one and delete the other; if the code has both sites, put the entries in its order and delete their marks".to_owned(),
                None,
            ),
            Verdict::Stale { entry, .. } | Verdict::Unscanned(entry, _) if finding.is_in_doubt() => (
                format!(
                    "the sanctioned site has left {}, and it is not clear where to",
                    place_of(&entry.sanction.identity)
                ),
                format!("say which site is its own; if none is, `seamlint {}` drops the entry", forced_prune()),
                finding.candidates.first().and_then(|it| run(&format!("relink {} PATH:LINE", handle(it, shown)))),
            ),
            Verdict::Stale { entry, why: Gone::Unresolved } => (
                format!("the sanctioned site in {} is gone, or is behind an import that resolves to nothing", place_of(&entry.sanction.identity)),
                "mend the import, which -v names; if the site is truly gone, drop the entry".to_owned(),
                run(&forced_prune()),
            ),
            Verdict::Stale { entry, why: Gone::Misnamed } => (
                format!("the sanctioned site in {} is gone, or is of a name or a path that the rule has lost", place_of(&entry.sanction.identity)),
                format!("correct the one that a warning gives; if the site is truly gone, `seamlint {}` drops the entry", forced_prune()),
                None,
            ),
            Verdict::Stale { entry, why: Gone::LeftOut } => (
                format!("the sanctioned call in {} is no site now, and leads into a file that is not scanned", place_of(&entry.sanction.identity)),
                format!("name its helper in the rule's options, or scan that file; if the call is safe now, `seamlint {}` drops the entry", forced_prune()),
                None,
            ),
            Verdict::Stale { entry, why } => {
                let what = if *why == Gone::File { "file" } else { "site" };
                let place = place_of(&entry.sanction.identity);
                (format!("the sanctioned {what} is gone: {place}"), "remove the entry".to_owned(), run("prune"))
            }
            Verdict::Moved(..) => (
                format!(
                    "a sanctioned site has moved here from {}",
                    self.origin(finding).unwrap_or_else(|| "another project".to_owned())
                ),
                "if its reason still holds, re-point the entry".to_owned(),
                run("relink"),
            ),
            Verdict::Changed(site, _) => (
                match self.origin(finding) {
                    Some(origin) => format!("a sanctioned site has moved here from {origin}, and its code has changed"),
                    None => "the code of a sanctioned site has changed".to_owned(),
                },
                cure(site, "sanction the new code, with --keep-reason if the old reason still holds"),
                sanction(site),
            ),
            Verdict::Unscanned(entry, why) => (
                format!("{} has a sanction but is not scanned: it is {why}", entry.sanction.identity.path),
                "bring the file back into the scan, or drop the entry".to_owned(),
                run(&forced_prune()),
            ),
            Verdict::Expired(site, entry) => {
                let last = entry.sanction.expires.unwrap_or(self.today);
                (
                    format!("the sanction of {} expired on {last}", place_of(&site.identity)),
                    cure(site, "renew it"),
                    sanction(site),
                )
            }
            Verdict::Invalid(site, _, fault) => {
                let next = match sanction(site) {
                    Some(_) => "correct the entry, or replace it".to_owned(),
                    None => format!(
                        "{}, and then remove the entry",
                        rule.advice(&site.identity.path, site.cure.as_ref()).as_deref().unwrap_or("fix the code")
                    ),
                };
                (
                    format!("the sanction of {} is invalid: {fault}", place_of(&site.identity)),
                    next,
                    sanction(site).or_else(|| run("prune")),
                )
            }
            Verdict::Unjudged { failure, .. } => (
                format!("{} could not be judged: {}", shown(&finding.path()), failure.cause),
                if failure.cause.starts_with(DEPENDS_ON) { "fix the file that it depends on" } else if rule.kind.is_some() {
                    "fix the file, or add it to `exclude` in seamlint.toml"
                } else {
                    "fix the cause, and run the linter again"
                }
                .to_owned(),
                None,
            ),
            Verdict::Sanctioned(site, entry) => match entry.sanction.expires.zip(self.days_left(finding)) {
                Some((last, days)) => {
                    let when = if days == 0 {
                        "today".to_owned()
                    } else {
                        format!("in {}", count(days.unsigned_abs() as usize, "day"))
                    };
                    (
                        format!("the sanction of {} expires {when}, on {last}", place_of(&site.identity)),
                        cure(site, "renew it"),
                        sanction(site),
                    )
                }
                None => (rule.message.clone(), "it is sanctioned".to_owned(), None),
            },
        };
        Wording { headline, next, command }
    }

    /// The headline and next step on one line, with what a format without excerpts would otherwise lose.
    pub fn message(&self, finding: &Finding, shown: &dyn Fn(&str) -> String) -> String {
        self.detailed(finding, shown).line()
    }

    /// The same without its command, for a reader who has a menu instead.
    pub fn message_in_editor(&self, finding: &Finding) -> String {
        Wording { command: None, ..self.detailed(finding, &|path| self.checkout.rooted(path).to_owned()) }.line()
    }

    pub(super) fn detailed(&self, finding: &Finding, shown: &dyn Fn(&str) -> String) -> Wording {
        let mut wording = self.wording(finding, shown);
        let details = match &finding.verdict {
            Verdict::Changed(site, entry) => Some(format!(
                "it was `{}` and is `{}`; the reason was {}",
                code_of(&entry.sanction.identity),
                code_of(&site.identity),
                reason_of(entry)
            )),
            Verdict::Stale { entry, .. } | Verdict::Moved(_, entry) => {
                Some(format!("the reason was {}", reason_of(entry)))
            }
            verdict => verdict.site().and_then(|site| site.hint.clone()).filter(|_| verdict.status() == Status::New),
        };
        for details in details.into_iter().chain(self.candidates(finding, shown)) {
            wording.headline = format!("{} {}", sentence(&wording.headline), capitalised(&details));
        }
        wording
    }

    /// Where the entry says that the site is, unless it is there.
    fn origin(&self, finding: &Finding) -> Option<String> {
        let (was, is) = (finding.entry_in_tree()?, finding.site_in_tree()?);
        let is_elsewhere = (&was.path, &was.symbol) != (&is.path, &is.symbol);
        is_elsewhere.then(|| place_of(&Identity { path: self.checkout.rooted(&was.path).to_owned(), ..was }))
    }

    /// A sentence on where a stale entry's site may have gone, or a new site may have come from.
    pub fn candidates(&self, finding: &Finding, shown: &dyn Fn(&str) -> String) -> Option<String> {
        let (first, is_site) = (finding.candidates.first()?, finding.verdict.site().is_some());
        let site = |it: &Candidate| format!("{}:{}", shown(it.site.path()), it.site.line());
        let name = |it: &Candidate| match &it.to.symbol {
            _ if is_site => handle(it, shown),
            Some(symbol) => format!("{} ({symbol})", site(it)),
            None => site(it),
        };
        let mut names: Vec<_> = finding.candidates.iter().map(name).collect();
        names.dedup();
        let (list, is_one) = (names.join(" or "), names.len() == 1);
        let from = if is_site && !is_one { "FROM".to_owned() } else { handle(first, shown) };
        let to = if is_site || is_one { place_argument(&site(first)) } else { "PATH:LINE".to_owned() };
        let command = format!("`seamlint relink {from} {to}{}`", self.flags);
        Some(match (is_site, first.is_likely) {
            (true, true) => format!("it may be the sanctioned site of {list}; if so, {command} keeps that reason"),
            // The entry's own finding names it, and a line for every new site would be noise.
            (true, false) => return None,
            (false, true) => format!("it may now be {list}"),
            (false, false) => format!("nothing shows that it is now {list}; if it is, {command} keeps the reason"),
        })
    }

    /// The last line of a run: `ok: 12 files checked, 3 sanctioned sites`.
    pub fn summary(&self) -> String {
        let outcome = self.outcome;
        let drift = Status::ALL.into_iter().filter(|&it| it != Status::Sanctioned && outcome.count(it) > 0);
        let mut parts: Vec<_> = drift.map(|status| format!("{} {}", outcome.count(status), status.name())).collect();
        parts.extend((!outcome.problems.is_empty()).then(|| count(outcome.problems.len(), "error")));
        if outcome.exit_code() < 2 && outcome.projects.iter().flat_map(|it| &it.rules).any(|it| it.is_query) {
            let skipped = (!outcome.skipped.is_empty()).then(|| format!(", {} skipped", outcome.skipped.len()));
            let (found, files) = (outcome.count(Status::New), count(outcome.files, "file"));
            return format!("{found} found; {files} searched{}", skipped.unwrap_or_default());
        }
        let verdict = match outcome.exit_code() {
            0 if parts.is_empty() => "ok: ".to_owned(),
            0 => format!("ok, with warnings: {}; ", parts.join(", ")),
            1 => format!("failed: {}; ", parts.join(", ")),
            _ => format!("could not judge: {}; ", parts.join(", ")),
        };
        let mut line = format!(
            "{verdict}{} checked, {}",
            count(outcome.files, "file"),
            count(outcome.count(Status::Sanctioned), "sanctioned site")
        );
        if !outcome.skipped.is_empty() {
            line = format!("{line}, {} skipped", outcome.skipped.len());
        }
        if outcome.is_partial || self.has_named_rules { line + " (partial run)" } else { line }
    }
}
