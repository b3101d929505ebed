//! Judges other linters' results against one project's registers.

mod sites;
mod typos;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::secrets::Secrets;
use super::task::Task;
use super::{Finding, Outcome, Request, coverage, skips};
use crate::base::document::Document;
use crate::base::omission::Omission;
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::base::wildcard::is_like;
use crate::files::{FileKind, Files, Skip};
use crate::identity::path::stored_path;
use crate::prose::{Format, Parts};
use crate::register::site::Site;
use crate::register::verdict::{self, Coverage, Failure, Verdict};
use crate::rule::{Rule, imported};
use crate::sarif::{Habits, NO_LOCATION, Reported, Tool};
use crate::workspace::{Member, Source};

/// A file's sites, each with its rule, or why the report cannot speak for the file.
type FileSites = std::result::Result<Vec<(String, Site)>, String>;

pub(super) fn lint(whole: &super::Run, member: &Member, secrets: &Secrets, outcome: &mut Outcome) -> Result<()> {
    let (files, request) = (&**whole.files, whole.request);
    let (project, ids) = (&member.project, member.registers.imported_ids().unwrap_or_default());
    for id in
        ids.iter().filter(|id| request.rules.is_empty() && !request.imports.tools.contains_key(imported::tool_of(id)))
    {
        outcome.warnings.extend(skips::misplaced_register(member, id));
        outcome.skipped.push(Skip { path: project.register_path(id), why: Omission::NoReport, is_file: true });
    }
    if project.root == request.selection.root {
        typos::report(request, project, &ids, outcome);
    }
    let reported: HashSet<_> =
        request.imports.tools.values().flat_map(|it| it.results.values().flatten()).map(|it| &it.rule).collect();
    for (name, tool) in &request.imports.tools {
        let is_chosen =
            |id: &str| request.rules.is_empty() || request.rules.iter().any(|it| is_like(it, id) || it == name);
        if request.rules.is_empty() || request.rules.iter().any(|id| imported::tool_of(id) == name) {
            let doubled = format!("{name}/{name}/");
            let mut known = ids.iter().chain(project.imported.iter().map(|it| &it.id)).chain(&request.rules);
            let is_doubled = known.any(|id| id.starts_with(&doubled));
            let mut run = Run { files, request, member, name, tool, is_doubled, secrets, secret_rules: HashSet::new() };
            let is_secret = |id: &&Arc<str>| project.imported_rule(&run.id_of(id)).is_ok_and(|rule| rule.is_secret());
            run.secret_rules = reported.iter().copied().filter(is_secret).cloned().collect();
            run.judge(&is_chosen, outcome)?;
            for stated in project.imported.iter().filter(|it| imported::tool_of(&it.id) == name && it.is_on) {
                check_includes(whole, member, &project.imported_rule(&stated.id)?, outcome);
            }
        }
    }
    Ok(())
}

/// With a mistyped `include`, every result would be out of scope.
fn check_includes(run: &super::Run, member: &Member, rule: &Arc<Rule>, outcome: &mut Outcome) {
    let task = Task::of(rule, Vec::new(), None);
    for path in member.listing.files.iter().filter(|_| rule.scope.include.is_some()) {
        task.omission(&Source::new(&**run.files, &member.project, &run.request.selection.named, path), false);
    }
    task.report_unmatched_includes(run, member, outcome);
}

/// One tool's part in a run over one project.
struct Run<'a> {
    files: &'a dyn Files,
    request: &'a Request,
    member: &'a Member,
    name: &'a str,
    tool: &'a Tool,
    /// Whether the project calls this tool's rules as version 1 did, by `zizmor/zizmor/x` for zizmor's `zizmor/x`.
    is_doubled: bool,
    /// Of all the tools, as their reports name them.
    secret_rules: HashSet<Arc<str>>,
    secrets: &'a Secrets,
}

impl Run<'_> {
    fn id_of(&self, reported: &str) -> String {
        let rest = reported.split_once('/').map(|(_, rest)| rest).filter(|rest| rest.contains('/') && !self.is_doubled);
        rest.filter(|rest| imported::tool_of(rest) == imported::tool_of(reported)).unwrap_or(reported).to_owned()
    }

    fn judge(&self, is_chosen: &dyn Fn(&str) -> bool, outcome: &mut Outcome) -> Result<()> {
        let project = &self.member.project;
        let mut by_rule = BTreeMap::new();
        for id in self
            .member
            .registers
            .imported_ids()?
            .into_iter()
            .filter(|id| imported::tool_of(id) == self.name && is_chosen(id))
        {
            let register = self.member.registers.of(&*project.imported_rule(&id)?)?;
            outcome.problems.extend(register.problems);
            by_rule.insert(id, (Vec::new(), register.entries));
        }
        let entries = by_rule.values().flat_map(|(_, entries)| entries);
        let with_entries: HashSet<_> =
            entries.map(|entry| paths::join(&project.root, &entry.sanction.identity.path)).collect();
        let (visited, skipped) = self.visit(&with_entries);

        let mut known = HashMap::new();
        for (path, sites) in visited {
            let relative = stored_path(project.relative(&path));
            match sites {
                Ok(sites) => {
                    let chosen = sites.into_iter().filter(|(id, _)| is_chosen(id));
                    chosen.for_each(|(id, site)| by_rule.entry(id).or_default().0.push(site));
                    known.insert(relative, Coverage::Scanned);
                }
                Err(cause) if with_entries.contains(&path) => {
                    known.insert(relative, Coverage::Unjudged(Failure { cause, at: None }));
                }
                Err(cause) => {
                    let verdict =
                        Verdict::Unjudged { path: relative, failure: Failure { cause, at: None }, entry: None };
                    outcome.findings.push(Finding::new(
                        project,
                        &project.imported_rule(&format!("{}/*", self.name))?,
                        verdict,
                    ));
                }
            }
        }
        outcome.files = outcome.files.max(known.len());

        for (id, (mut sites, entries)) in by_rule {
            let rule = project.imported_rule(&id)?;
            let is_out = |path: &str| {
                let in_tree = paths::join(&project.root, path);
                let source = Source::new(self.files, project, &self.request.selection.named, &in_tree);
                source.omission(&rule).or((!rule.is_on).then_some(Omission::RuleOff))
            };
            let paths: BTreeSet<_> = sites.iter().map(|it| it.identity.path.clone()).collect();
            let out: HashMap<_, _> =
                paths.into_iter().filter_map(|path| is_out(&path).map(|why| (path, why))).collect();
            let guessed = out.iter().filter(|(_, why)| !why.is_chosen());
            outcome.skipped.extend(guessed.map(|(path, &why)| Skip {
                path: paths::join(&project.root, path),
                why,
                is_file: true,
            }));
            sites.retain(|it| {
                !out.contains_key(&it.identity.path)
                    && !rule.scope.seam.allows(&it.identity.path, it.identity.symbol.as_deref())
            });
            let state = |path: &String| {
                Some((
                    path.clone(),
                    known.get(path).map(|it| is_out(path).map_or_else(|| it.clone(), Coverage::Unscanned))?,
                ))
            };
            let states = entries.iter().filter_map(|entry| state(&entry.sanction.identity.path)).collect();
            let coverage = coverage::complete(self.files, self.request, self.member, (&rule, &entries), states);
            let verdicts = verdict::judge(sites, entries, &coverage, &rule.policy, self.request.today);
            outcome.findings.extend(verdicts.into_iter().map(|verdict| Finding::new(project, &rule, verdict)));
        }
        outcome.skipped.extend(skipped);
        match &self.tool.failure {
            Some(cause) if project.root == self.request.selection.root => {
                Err(Problem::new(format!("{} failed: {cause}", self.name), "fix that, and run it again"))
            }
            _ => Ok(()),
        }
    }

    /// The files that have results or entries. What the walk skipped is skipped here too, and never read.
    fn visit(&self, with_entries: &HashSet<String>) -> (BTreeMap<String, FileSites>, Vec<Skip>) {
        let (tool, listing) = (self.tool, &self.member.listing);
        let is_here = |path: &&String| {
            let is_in = |folder: &String| paths::inside(folder, path).is_some();
            is_in(&self.member.project.root)
                && !listing.projects.iter().any(is_in)
                && self.request.selection.targets.contains(path)
        };
        let wanted: BTreeSet<_> =
            tool.results.keys().chain(tool.failed_files.keys()).chain(with_entries).filter(is_here).collect();
        let listed: HashSet<_> = listing.files.iter().collect();
        let skip_of = |path: &str| self.member.skip_of(path).cloned();
        // The report speaks of it, and the walk cannot have met it.
        let is_reported_and_gone = |path: &str| {
            (tool.results.contains_key(path) || paths::file_name(path) == NO_LOCATION || tool.failure.is_some())
                && !matches!(self.files.kind(path), Ok(Some(it)) if it != FileKind::Folder)
        };
        let (visited, left): (Vec<_>, Vec<_>) = wanted
            .into_iter()
            .partition(|&path| listed.contains(path) || (skip_of(path).is_none() && is_reported_and_gone(path)));
        let own_file = |path: &String| {
            tool.results.contains_key(path).then(|| Skip {
                path: path.clone(),
                why: Omission::SeamlintFile,
                is_file: true,
            })
        };
        (
            visited.par_iter().map(|&path| (path.clone(), self.sites_in(path))).collect(),
            left.into_iter().filter_map(|path| skip_of(path).or_else(|| own_file(path))).collect(),
        )
    }

    /// Why the tool has said nothing of the file, if that is not because it is clean.
    fn silent_failure(&self, path: &str) -> Option<String> {
        let format =
            Format::of_path(path).filter(|it| *it == Format::Yaml && Habits::of(self.name).skips_broken_yaml)?;
        let fault = format.passages(&self.files.document(path).ok()??.text, Parts::default()).err()?;
        Some(format!("{} passes over a file that does not parse: {}", self.name, fault.cause))
    }

    fn sites_in(&self, path: &str) -> FileSites {
        let name = self.name;
        if let Some(cause) = self.tool.failure.as_ref().or(self.tool.failed_files.get(path)) {
            return Err(format!("{name} failed on it: {cause}"));
        }
        let Some(results) = self.tool.results.get(path) else {
            return self.silent_failure(path).map_or(Ok(Vec::new()), Err);
        };
        let relative = self.member.project.relative(path);
        let outdated = |what: String| format!("the report of {name} is older than the source: {what}");
        let document = match self.files.document(path) {
            _ if relative == NO_LOCATION => Document::new(path, "(the report names no file)\n"),
            Ok(document) => document.ok_or_else(|| outdated("the file is gone".to_owned()))?,
            Err(problem) => return Err(problem.message),
        };
        let is_secret = |result: &Reported| result.is_secret || self.secret_rules.contains(&result.rule);
        let others = self.request.imports.tools.iter().filter(|(other, _)| *other != name);
        let others: Vec<_> = others.filter_map(|(_, tool)| tool.results.get(path).map(Vec::as_slice)).collect();
        let sites = sites::of(&document, relative, results, (&others, self.secrets.spans_in(path)), &is_secret)
            .map_err(outdated)?;
        let mut sites: Vec<_> = results.iter().map(|it| self.id_of(&it.rule)).zip(sites).collect();
        sites.sort_by_key(|(_, site)| site.at.span);
        Ok(sites)
    }
}
