//! What a run found.

use std::sync::Arc;

use crate::base::document::Location;
use crate::base::paths;
use crate::base::problem::Problem;
use crate::files::Skip;
use crate::register::verdict::{Status, Verdict};
use crate::rule::{Rule, Severity};
use crate::workspace::Project;

#[derive(Clone)]
pub struct Finding {
    pub project: Arc<Project>,
    pub rule: Arc<Rule>,
    pub verdict: Verdict,
}

#[derive(Default)]
pub struct Outcome {
    pub findings: Vec<Finding>,
    pub problems: Vec<Problem>,
    /// Worth fixing, but no bar to a verdict.
    pub warnings: Vec<Problem>,
    /// Files in some rule's scope, parsed or not.
    pub files: usize,
    pub skipped: Vec<Skip>,
    /// Whether only some paths were judged.
    pub is_partial: bool,
    pub projects: Vec<Arc<Project>>,
}

impl Finding {
    /// The source file's path in the tree.
    pub fn path(&self) -> String {
        let known = self.verdict.site().map(|site| site.at.path().to_owned());
        known.unwrap_or_else(|| paths::join(&self.project.root, self.verdict.path()))
    }

    /// The place in the source file, if there is one.
    pub fn source(&self) -> Option<&Location> {
        match &self.verdict {
            Verdict::Unjudged { failure, .. } => failure.at.as_ref(),
            verdict => verdict.site().map(|site| &site.at),
        }
    }

    /// The line of the register that it is about, if there is one.
    pub fn register(&self) -> Option<&Location> {
        match &self.verdict {
            Verdict::Invalid(_, entry, fault) => Some(entry.place_of(fault.key())),
            Verdict::Expired(_, entry) => Some(entry.place_of("expires")),
            verdict => verdict.entry().map(|entry| &entry.at),
        }
    }

    /// What could not be judged is an error, however mild its rule.
    pub fn severity(&self) -> Severity {
        if self.verdict.status() == Status::Unjudged { Severity::Error } else { self.rule.severity }
    }

    pub fn fails(&self) -> bool {
        self.verdict.status() != Status::Sanctioned && self.severity() == Severity::Error
    }
}

impl Outcome {
    pub fn count(&self, status: Status) -> usize {
        self.findings.iter().filter(|finding| finding.verdict.status() == status).count()
    }

    /// 0 equal, 1 drift, 2 could not judge.
    pub fn exit_code(&self) -> u8 {
        if !self.problems.is_empty() || self.count(Status::Unjudged) > 0 {
            2
        } else {
            u8::from(self.findings.iter().any(Finding::fails))
        }
    }
}
