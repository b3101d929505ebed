//! Judges other linters' results against one project's registers.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use super::scan::Scanned;
use super::{Finding, Outcome, Project, Request, coverage};
use crate::check::Input;
use crate::import::identity::Identifier;
use crate::import::{self, NO_LOCATION, Reported, Tool};
use crate::lang::Arena;
use crate::location::Document;
use crate::paths;
use crate::problem::{Problem, Result};
use crate::register::stored_path;
use crate::site::{Identity, Site};
use crate::source::{Files, Targets};
use crate::text::Span;
use crate::verdict::{self, Coverage, Failure, Verdict};

/// A file's sites, each with its rule, or why the report cannot speak for the file.
type FileSites = std::result::Result<Vec<(Arc<str>, Site)>, String>;

/// `nested` are the folders that other projects judge.
pub(super) fn lint(
    files: &dyn Files,
    request: &Request,
    project: &Arc<Project>,
    nested: &[String],
    outcome: &mut Outcome,
) -> Result<()> {
    for (name, tool) in &request.imports.tools {
        let is_chosen = |id: &str| request.rules.is_empty() || request.rules.iter().any(|it| it == id || it == name);
        if request.rules.is_empty() || request.rules.iter().any(|id| import::tool_of(id) == name) {
            Run { files, request, project, nested, name, tool }.judge(&is_chosen, outcome)?;
        }
    }
    Ok(())
}

/// One tool's part in a run over one project.
struct Run<'a> {
    files: &'a dyn Files,
    request: &'a Request,
    project: &'a Arc<Project>,
    nested: &'a [String],
    name: &'a str,
    tool: &'a Tool,
}

impl Run<'_> {
    fn judge(&self, is_chosen: &dyn Fn(&str) -> bool, outcome: &mut Outcome) -> Result<()> {
        let project = self.project;
        let mut by_rule = BTreeMap::new();
        for id in
            project.imported_ids(self.files)?.into_iter().filter(|id| import::tool_of(id) == self.name && is_chosen(id))
        {
            let register = project.register(self.files, &*project.imported_rule(&id)?)?;
            outcome.problems.extend(register.problems);
            by_rule.insert(id, (Vec::new(), register.entries));
        }
        let entries = by_rule.values().flat_map(|(_, entries)| entries);
        let with_entries: HashSet<_> =
            entries.map(|entry| paths::join(&project.root, &entry.sanction.identity.path)).collect();
        let (visited, scanned) = self.visit(&with_entries);

        let mut known = HashMap::new();
        for (path, sites) in visited {
            let own = stored_path(paths::inside(&project.root, &path).unwrap_or(&path));
            match sites {
                Ok(sites) => {
                    let chosen = sites.into_iter().filter(|(id, _)| is_chosen(id));
                    chosen.for_each(|(id, site)| by_rule.entry(id.to_string()).or_default().0.push(site));
                    known.insert(own, Coverage::Scanned);
                }
                Err(cause) if with_entries.contains(&path) => {
                    known.insert(own, Coverage::Unjudged(Failure { cause, at: None }));
                }
                Err(cause) => {
                    let verdict = Verdict::Unjudged { path: own, failure: Failure { cause, at: None }, entry: None };
                    outcome.findings.push(Finding {
                        project: Arc::clone(project),
                        rule: project.imported_rule(&format!("{}/*", self.name))?,
                        verdict,
                    });
                }
            }
        }
        outcome.files = outcome.files.max(known.len());

        for (id, (mut sites, entries)) in by_rule {
            let rule = project.imported_rule(&id)?;
            let is_out = |path: &str| {
                rule.scope.leaves_out(path).or((!rule.is_on).then_some("under a rule that is switched off"))
            };
            sites.retain(|it| {
                is_out(&it.identity.path).is_none()
                    && !rule.scope.seam.holds(&it.identity.path, it.identity.symbol.as_deref())
            });
            let state = |path: &String| {
                Some((
                    path.clone(),
                    known.get(path).map(|it| is_out(path).map_or_else(|| it.clone(), Coverage::Unscanned))?,
                ))
            };
            let own = entries.iter().filter_map(|entry| state(&entry.sanction.identity.path)).collect();
            let coverage = coverage::complete(self.files, self.request, project, (&rule, &entries), own, &scanned);
            let verdicts = verdict::judge(sites, entries, &coverage, &rule.policy, self.request.today);
            outcome.findings.extend(verdicts.into_iter().map(|verdict| Finding {
                project: Arc::clone(project),
                rule: Arc::clone(&rule),
                verdict,
            }));
        }
        outcome.skipped.extend(scanned.skipped);
        match &self.tool.failure {
            Some(cause) if project.root == self.request.root => {
                Err(Problem::new(format!("{} failed: {cause}", self.name), "fix that, and run it again"))
            }
            _ => Ok(()),
        }
    }

    /// Walks to the files that have results or entries, so that what is skipped is skipped here too and never read.
    fn visit(&self, with_entries: &HashSet<String>) -> (BTreeMap<String, FileSites>, Scanned) {
        let (tool, root) = (self.tool, &self.project.root);
        let is_own = |path: &&String| {
            paths::inside(root, path).is_some() && !self.nested.iter().any(|it| paths::inside(it, path).is_some())
        };
        let named = tool.results.keys().chain(tool.failed_files.keys()).chain(with_entries);
        let wanted: Vec<String> =
            named.filter(is_own).filter(|path| self.request.targets.holds(path)).cloned().collect();
        let (visited, targets) = (Mutex::new(BTreeMap::new()), Targets::new(wanted.clone()));
        let visit = |path: &str| {
            let sites = self.sites_in(path);
            visited.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned(), sites);
        };
        let walked = self.project.walk(self.files, self.request, &targets, |path| targets.names(path), visit);

        // The report names these, and the walk cannot have met them.
        let is_skipped = |path: &str| walked.skipped.iter().any(|skip| paths::inside(&skip.path, path).is_some());
        let is_reported = |path: &str| {
            tool.results.contains_key(path) || paths::file_name(path) == NO_LOCATION || tool.failure.is_some()
        };
        let absent = wanted.iter().filter(|path| {
            is_reported(path) && !matches!(self.files.kind(path), Ok(Some(it)) if it != crate::source::FileKind::Folder)
        });
        absent.filter(|path| !is_skipped(path)).collect::<HashSet<_>>().into_iter().for_each(|path| visit(path));
        let scanned = Scanned { skipped: walked.skipped, projects: self.nested.to_vec(), ..Scanned::default() };
        (visited.into_inner().unwrap_or_else(PoisonError::into_inner), scanned)
    }

    fn sites_in(&self, path: &str) -> FileSites {
        let name = self.name;
        if let Some(cause) = self.tool.failure.as_ref().or(self.tool.failed_files.get(path)) {
            return Err(format!("{name} failed on it: {cause}"));
        }
        let Some(results) = self.tool.results.get(path) else { return Ok(Vec::new()) };
        let own = paths::inside(&self.project.root, path).unwrap_or(path);
        let outdated = |what: String| format!("the report of {name} is older than the source: {what}");
        let document = match self.files.document(path) {
            _ if own == NO_LOCATION => Document::new(path, "(the report names no file)\n"),
            Ok(document) => document.ok_or_else(|| outdated("the file is gone".to_owned()))?,
            Err(problem) => return Err(problem.message),
        };
        let arena = Arena::default();
        let input = Input::new(&arena, own, &document.text);
        let identifier = Identifier::new(&input);
        let site = |Reported { rule, message, region }: &Reported| {
            let span = region.as_ref().map(|region| region.locate(&document)).transpose().map_err(outdated)?;
            let (symbol, code) =
                span.map_or_else(|| (None, "(the whole file)".to_owned()), |span| identifier.identify(&document, span));
            let identity = Identity { path: stored_path(own), symbol, code, via: None };
            let at = document.at(span.unwrap_or(Span::default()));
            Ok((
                Arc::clone(rule),
                Site {
                    identity,
                    at,
                    message: Some(message.clone()),
                    subject: None,
                    label: None,
                    related: Vec::new(),
                    hint: None,
                },
            ))
        };
        let mut sites = results.iter().map(site).collect::<FileSites>()?;
        sites.sort_by_key(|(_, site)| site.at.span);
        Ok(sites)
    }
}
