//! Which files a set of changes can affect the verdict of.

use std::collections::HashMap;

use super::{Project, Request};
use crate::check::Persona;
use crate::source::{Files, Targets};
use crate::{config, paths};

/// The changed files themselves; the folder of a changed config or `.gitignore`; the project of a changed rule; and
/// the files that a changed register has or had entries for. `before` gives the tree before the changes.
pub fn affected<Old: Files>(
    files: &dyn Files,
    request: &Request,
    changed: Vec<String>,
    before: &dyn Fn() -> Option<Old>,
) -> Targets {
    let before = std::cell::LazyCell::new(before);
    let mut projects = HashMap::new();
    let mut wider = Vec::new();
    for path in &changed {
        if matches!(paths::file_name(path), config::FILE_NAME | ".gitignore" | "pyvenv.cfg") {
            wider.push(paths::parent(path).to_owned());
        } else if request.config.as_ref().is_some_and(|config| config.path == *path) {
            wider.push(request.root.clone());
        } else if path.ends_with(".toml") || path.ends_with(".json") {
            let has_config = |folder: &&str| matches!(files.kind(&paths::join(folder, config::FILE_NAME)), Ok(Some(_)));
            let below_root = paths::ancestors(path).filter(|folder| paths::inside(&request.root, folder).is_some());
            let root = below_root.filter(has_config).last().unwrap_or(&request.root);
            let config = request.config.clone().filter(|_| root == request.root);
            let project =
                projects.entry(root).or_insert_with(|| Project::load(files, root, config, &Persona::default()).ok());
            let narrow = project.as_ref().and_then(|project| {
                affected_in(project, path, files, || (*before).as_ref().map(|it| it as &dyn Files))
            });
            wider.extend(narrow.unwrap_or_else(|| vec![root.to_owned()]));
        }
    }
    Targets::new([changed, wider].concat())
}

/// `None` if the change may affect all of the project.
fn affected_in<'a>(
    project: &Project,
    path: &str,
    now: &dyn Files,
    before: impl FnOnce() -> Option<&'a dyn Files>,
) -> Option<Vec<String>> {
    let Some(rule) = project.rules.iter().find(|rule| project.register_path(&rule.id) == path) else {
        return (!project.is_own_file(path) && !project.inputs.iter().any(|input| input == path)).then(Vec::new);
    };
    let mut entries = project.register(now, rule).ok()?.entries;
    entries.extend(project.register(before()?, rule).ok()?.whole().ok()?.entries);
    Some(entries.iter().map(|entry| paths::join(&project.root, &entry.sanction.identity.path)).collect())
}
