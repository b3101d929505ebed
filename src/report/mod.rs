//! One file a format. Formats know findings, not how they were made.

mod commands;
mod concise;
pub mod debt;
pub mod diff;
mod excerpt;
mod github;
mod gitlab;
mod job_summary;
mod json;
pub mod markdown;
mod pretty;
mod sarif;
mod tally;
mod wording;

use std::io::{self, Write};

use jiff::civil::Date;
pub use pretty::problem as pretty_problem;

use crate::base::document::Location;
use crate::base::escape::printable_json;
use crate::base::text::one_line;
use crate::engine::{Finding, Outcome};
use crate::files::Checkout;
use crate::register::verdict::{Status, Verdict};

/// With more findings than this, most get a line each, and counts follow.
const MOST_IN_FULL: usize = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Code, reasons and cures, for people
    #[default]
    Pretty,
    /// A line a finding
    Concise,
    /// Every finding, sanctioned ones too
    Json,
    /// GitHub annotations; also fills the job summary and step outputs
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// A GitLab code quality report
    Gitlab,
}

/// What the output goes to.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub has_color: bool,
    pub width: usize,
}

pub struct Report<'a> {
    pub outcome: &'a Outcome,
    pub checkout: &'a Checkout,
    pub today: Date,
    pub screen: Screen,
    /// The flags that a suggested command needs to see what this run saw.
    pub flags: String,
    /// Where the tree is in its repository, which is usually empty. `None` if it is in none.
    pub top_in_repository: Option<String>,
    /// Whether the user chose the rules.
    pub has_named_rules: bool,
}

impl<'a> Report<'a> {
    /// For the wording of single findings, which needs no screen and no flags.
    pub fn plain(outcome: &'a Outcome, checkout: &'a Checkout, today: Date) -> Self {
        let (screen, flags, top_in_repository) =
            (Screen { has_color: false, width: 120 }, String::new(), Some(String::new()));
        Self { outcome, checkout, today, screen, flags, top_in_repository, has_named_rules: false }
    }

    /// The file from the repository's top, and the place in it, where the reader must act.
    fn place<'f>(&self, finding: &'f Finding) -> (String, Option<&'f Location>) {
        let at = main_place(finding);
        (self.repository_path(&at.map_or_else(|| finding.path(), |at| at.path().to_owned())), at)
    }

    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Pretty => pretty::write(self, out),
            Format::Concise => concise::write(self, out),
            Format::Json => json::write(self, out),
            Format::Github => github::write(self, out),
            Format::Sarif => sarif::write(self, out),
            Format::Gitlab => gitlab::write(self, out),
        }
    }

    /// A path of the tree from the repository's top, which is how CI systems know it.
    fn repository_path(&self, path: &str) -> String {
        match &self.top_in_repository {
            Some(top) => crate::base::paths::join(top, path),
            None => self.checkout.rooted(path).to_owned(),
        }
    }

    /// Each notable finding, with a fingerprint that holds while lines shift and tells identical sites apart.
    fn fingerprinted(&self) -> impl Iterator<Item = (&Finding, String)> {
        let mut seen = std::collections::HashMap::new();
        self.notable().map(move |finding| {
            let identity = finding.verdict.identity();
            let parts = identity
                .map(|it| [it.symbol.as_deref(), Some(&*it.code), it.via.as_deref()].map(Option::unwrap_or_default));
            let hash = fingerprint(&[
                &finding.rule.id,
                self.status_word(finding),
                &finding.path(),
                &parts.unwrap_or_default().join("\0"),
            ]);
            let occurrence = seen.entry(hash.clone()).and_modify(|count| *count += 1).or_insert(1);
            (finding, format!("{hash}:{occurrence}"))
        })
    }

    /// Drift, and sanctions about to expire. A file that cannot be judged is told once.
    fn notable(&self) -> impl Iterator<Item = &Finding> {
        let mut told = std::collections::HashSet::new();
        self.outcome.findings.iter().filter(move |finding| match finding.verdict.status() {
            Status::Sanctioned => self.days_left(finding).is_some(),
            Status::Unjudged => told.insert(finding.path()),
            _ => true,
        })
    }

    /// The notable findings of each rule. The rule with the most is last, nearest to the prompt.
    fn by_rule(&self) -> Vec<(&str, Vec<&Finding>)> {
        let mut groups = tally::grouped(self.notable(), |it| it.rule.id.as_str());
        groups.sort_by_key(|(_, findings)| findings.len());
        groups
    }

    /// How many notable findings each rule has, and each folder.
    fn counts(&self, shown: &dyn Fn(&str) -> String) -> [(&'static str, Vec<(String, usize)>); 2] {
        let rules = tally::grouped(self.notable(), |it| it.rule.id.clone());
        let folders = tally::by_folder(self.notable().collect(), |it| shown(&it.path()));
        let sizes = |groups: Vec<(String, Vec<_>)>| groups.into_iter().map(|(name, all)| (name, all.len())).collect();
        [("rule", sizes(rules)), ("folder", sizes(folders))]
    }

    /// `path:line:column` of where the reader must act.
    fn position(&self, finding: &Finding) -> String {
        match main_place(finding) {
            Some(at) => format!("{}:{}:{}", self.checkout.shown(at.path()), at.start().line, at.start().column),
            None => self.checkout.shown(&finding.path()),
        }
    }

    /// What tells a finding from the others of its rule.
    fn gist(&self, finding: &Finding, shown: &dyn Fn(&str) -> String) -> String {
        match &finding.verdict {
            Verdict::New(site) => one_line(site.message.as_ref().unwrap_or(&site.identity.code)),
            _ => self.detailed(finding, shown).headline,
        }
    }

    pub fn status_word(&self, finding: &Finding) -> &'static str {
        match finding.verdict.status() {
            Status::New if finding.rule.is_query => "found",
            _ if self.days_left(finding).is_some() => "expiring",
            status => status.name(),
        }
    }

    pub fn days_left(&self, finding: &Finding) -> Option<i64> {
        finding
            .verdict
            .entry()
            .filter(|_| finding.verdict.status() == Status::Sanctioned)?
            .sanction
            .expires_soon(self.today)
    }
}

/// Where the reader must act: in the register when the entry is what is wrong, else in the source.
fn main_place(finding: &Finding) -> Option<&Location> {
    match finding.verdict.status() {
        Status::New | Status::Moved | Status::Changed | Status::Unjudged => finding.source(),
        _ => finding.register(),
    }
}

pub fn write_json(value: &impl serde::Serialize, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", printable_json(&serde_json::to_string_pretty(value)?))
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
fn fingerprint(parts: &[&str]) -> String {
    let hash = parts
        .join("\0")
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}

fn with_line(path: &str, at: Option<&Location>) -> String {
    at.map_or_else(|| path.to_owned(), |at| format!("{path}:{}", at.line()))
}
