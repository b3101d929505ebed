//! What a run would cover, found without reading any source.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use super::{Project, Request};
use crate::check::Persona;
use crate::paths;
use crate::problem::Problem;
use crate::source::Files;

#[derive(Default)]
pub struct Survey {
    /// By their folders.
    pub projects: BTreeMap<String, Project>,
    /// For each rule that is on somewhere, the files that it reads.
    pub covered: BTreeMap<String, BTreeSet<String>>,
}

pub fn survey(files: &dyn Files, request: &Request) -> Result<Survey, Problem> {
    let covered = Mutex::new(BTreeMap::<String, BTreeSet<String>>::new());
    let mut projects = BTreeMap::new();
    let mut pending = vec![(request.root.clone(), request.config.clone())];
    while let Some((root, config)) = pending.pop() {
        let project =
            Project::load(files, &root, config, &Persona::default()).map_err(|mut problems| problems.remove(0))?;
        let visit = |path: &str| {
            let own = paths::inside(&root, path).unwrap_or(path);
            for rule in project
                .rules
                .iter()
                .filter(|it| it.is_on && it.matcher.reads(own) && it.scope.leaves_out(own).is_none())
            {
                covered
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .entry(rule.id.clone())
                    .or_default()
                    .insert(path.to_owned());
            }
        };
        let walked = project.walk(files, request, &request.targets, |_| true, visit);
        if let Some(problem) = walked.problems.into_iter().next() {
            return Err(problem);
        }
        pending.extend(walked.projects.into_iter().map(|nested| (nested, None)));
        projects.insert(root, project);
    }
    Ok(Survey { projects, covered: covered.into_inner().unwrap_or_else(PoisonError::into_inner) })
}
