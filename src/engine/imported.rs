//! Judges other linters' results against one project's registers.

use std::collections::BTreeSet;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::{Finding, Outcome, Request, coverage};
use crate::base::document::Document;
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::base::span::Span;
use crate::check::Input;
use crate::files::{FileKind, Files, Skip};
use crate::identity::Identity;
use crate::identity::path::stored_path;
use crate::identity::region::{self, Expression, Regions};
use crate::lang::Arena;
use crate::lang::facts::Node;
use crate::register::site::Site;
use crate::register::verdict::{self, Coverage, Failure, Verdict};
use crate::rule::imported;
use crate::sarif::{NO_LOCATION, Reported, Tool};
use crate::workspace::{Member, Project};

/// A file's sites, each with its rule, or why the report cannot speak for the file.
type FileSites = std::result::Result<Vec<(Arc<str>, Site)>, String>;

pub(super) fn lint(files: &dyn Files, request: &Request, member: &Member, outcome: &mut Outcome) -> Result<()> {
    for (name, tool) in &request.imports.tools {
        let is_chosen = |id: &str| request.rules.is_empty() || request.rules.iter().any(|it| it == id || it == name);
        if request.rules.is_empty() || request.rules.iter().any(|id| imported::tool_of(id) == name) {
            Run { files, request, member, project: &member.project, name, tool }.judge(&is_chosen, outcome)?;
        }
    }
    Ok(())
}

/// One tool's part in a run over one project.
struct Run<'a> {
    files: &'a dyn Files,
    request: &'a Request,
    project: &'a Arc<Project>,
    member: &'a Member,
    name: &'a str,
    tool: &'a Tool,
}

impl Run<'_> {
    fn judge(&self, is_chosen: &dyn Fn(&str) -> bool, outcome: &mut Outcome) -> Result<()> {
        let project = self.project;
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
                    chosen.for_each(|(id, site)| by_rule.entry(id.to_string()).or_default().0.push(site));
                    known.insert(relative, Coverage::Scanned);
                }
                Err(cause) if with_entries.contains(&path) => {
                    known.insert(relative, Coverage::Unjudged(Failure { cause, at: None }));
                }
                Err(cause) => {
                    let verdict =
                        Verdict::Unjudged { path: relative, failure: Failure { cause, at: None }, entry: None };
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
                    && !rule.scope.seam.allows(&it.identity.path, it.identity.symbol.as_deref())
            });
            let state = |path: &String| {
                Some((
                    path.clone(),
                    known.get(path).map(|it| is_out(path).map_or_else(|| it.clone(), Coverage::Unscanned))?,
                ))
            };
            let states = entries.iter().filter_map(|entry| state(&entry.sanction.identity.path)).collect();
            let coverage = coverage::complete(self.files, self.request, self.member, (&rule, &entries), states, &[]);
            let verdicts = verdict::judge(sites, entries, &coverage, &rule.policy, self.request.today);
            outcome.findings.extend(verdicts.into_iter().map(|verdict| Finding {
                project: Arc::clone(project),
                rule: Arc::clone(&rule),
                verdict,
            }));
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
            is_in(&self.project.root)
                && !listing.projects.iter().any(is_in)
                && self.request.selection.targets.contains(path)
        };
        let wanted: BTreeSet<_> =
            tool.results.keys().chain(tool.failed_files.keys()).chain(with_entries).filter(is_here).collect();
        let listed: HashSet<_> = listing.files.iter().collect();
        let skips: HashMap<_, _> = listing.skipped.iter().map(|skip| (skip.path.as_str(), skip)).collect();
        let skip_of = |path: &str| paths::ancestors(path).chain([path]).find_map(|it| skips.get(it).copied());
        // The report speaks of it, and the walk cannot have met it.
        let is_reported_and_gone = |path: &str| {
            (tool.results.contains_key(path) || paths::file_name(path) == NO_LOCATION || tool.failure.is_some())
                && !matches!(self.files.kind(path), Ok(Some(it)) if it != FileKind::Folder)
        };
        let visited = wanted
            .par_iter()
            .filter(|&&path| listed.contains(path) || (skip_of(path).is_none() && is_reported_and_gone(path)));
        (
            visited.map(|&path| (path.clone(), self.sites_in(path))).collect(),
            wanted.iter().filter_map(|path| skip_of(path)).cloned().collect(),
        )
    }

    fn sites_in(&self, path: &str) -> FileSites {
        let name = self.name;
        if let Some(cause) = self.tool.failure.as_ref().or(self.tool.failed_files.get(path)) {
            return Err(format!("{name} failed on it: {cause}"));
        }
        let Some(results) = self.tool.results.get(path) else { return Ok(Vec::new()) };
        let relative = self.project.relative(path);
        let outdated = |what: String| format!("the report of {name} is older than the source: {what}");
        let document = match self.files.document(path) {
            _ if relative == NO_LOCATION => Document::new(path, "(the report names no file)\n"),
            Ok(document) => document.ok_or_else(|| outdated("the file is gone".to_owned()))?,
            Err(problem) => return Err(problem.message),
        };
        let arena = Arena::default();
        let input = Input::new(&arena, relative, &document.text);
        let regions = Regions::new(&document, input.text, input.dialect(), expressions(&input));
        let site = |Reported { rule, message, region }: &Reported| {
            let span = region.as_ref().map(|region| region.locate(&document)).transpose().map_err(outdated)?;
            let trimmed = span.map(|span| regions.trimmed(span));
            let symbol = trimmed.and_then(|span| input.tree().ok()?.facts.symbol_at(span)).map(str::to_owned);
            let code = trimmed.map_or_else(|| region::WHOLE_FILE.to_owned(), |span| regions.code(span));
            let identity = Identity { path: stored_path(relative), symbol, code, via: None };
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

/// The calls and operations of a file; none if it does not parse.
fn expressions(input: &Input) -> Vec<Expression> {
    let Ok(tree) = input.tree() else { return Vec::new() };
    let expression = |node| {
        let callee_end = match tree.facts.node(node) {
            Node::Call { callee, .. } => Some(tree.facts.span(callee).end),
            Node::Opaque([_, ..]) | Node::Concat(_) => None,
            _ => return None,
        };
        Some(Expression { span: tree.facts.span(node), callee_end })
    };
    tree.nodes().filter_map(expression).collect()
}
