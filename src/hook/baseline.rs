//! The tree as it was when a session began: its drift, and the files that decide what passes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::guarded::Hashes;
use crate::engine::{self, Finding, Outcome, Request};
use crate::files::is_manifest;
use crate::files::{Files, Folders, Overlay};
use crate::identity::Identity;
use crate::register::verdict::Status;
use crate::workspace::Workspace;

pub const FILE_NAME: &str = "baseline.state";

#[derive(Default, Serialize, Deserialize)]
pub struct Baseline {
    /// The [`key`] of each finding that was drift already.
    pub drift: Vec<String>,
    pub problems: Vec<String>,
    pub hashes: Hashes,
    /// The text of each file in the record of settings.
    settings: BTreeMap<String, String>,
    folders: BTreeSet<String>,
}

/// What tells one finding from another while lines shift.
pub fn key(finding: &Finding) -> String {
    let identity = finding.verdict.identity().map(|it| (&it.symbol, &it.code, &it.via));
    serde_json::json!([finding.rule.id, finding.verdict.status().name(), finding.path(), identity]).to_string()
}

/// The rule and the site of a key, if that is of a new site.
pub fn new_site(key: &str) -> Option<(String, Identity)> {
    let (rule, status, path, (symbol, code, via)): (_, String, _, _) = serde_json::from_str(key).ok()?;
    (status == Status::New.name()).then_some((rule, Identity { path, symbol, code, via }))
}

pub fn drift(outcome: &Outcome) -> impl Iterator<Item = &Finding> {
    outcome.findings.iter().filter(|it| it.verdict.status() != Status::Sanctioned)
}

impl Baseline {
    /// Lints the tree, and keeps the settings that the run read.
    pub fn take(files: &Arc<dyn Files>, request: &Request, hashes: Hashes) -> Self {
        let workspace = Workspace::load(&**files, &request.selection);
        let outcome = engine::run(&workspace, files, request);
        let documents = workspace.settings.values().flat_map(|record| record.documents());
        let listed = workspace.members.iter().flat_map(|it| &it.listing.files);
        let manifests = listed.filter(|it| is_manifest(it)).filter_map(|it| files.document(it).ok().flatten());
        Self {
            drift: drift(&outcome).map(key).collect(),
            problems: outcome.problems.into_iter().map(|it| it.message).collect(),
            hashes,
            settings: documents
                .map(|(it, _)| Arc::clone(it))
                .chain(manifests)
                .map(|it| (it.path.clone(), it.text.clone()))
                .collect(),
            folders: workspace.members.iter().flat_map(|it| it.listing.folders.clone()).collect(),
        }
    }

    /// The earlier tree without its sources, which is all that a comparison of settings reads.
    pub fn tree(&self) -> Arc<dyn Files> {
        let replaced = self.settings.iter().map(|(path, text)| (path.clone(), Some(text.clone().into_bytes())));
        Overlay::on(&(Arc::new(Folders(self.folders.clone())) as Arc<dyn Files>), replaced.collect())
    }
}
