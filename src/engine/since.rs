//! Which files a set of changes can affect the verdict of.

use std::cell::LazyCell;

use crate::base::paths;
use crate::files::{Files, Targets};
use crate::workspace::{Member, Registers, Role, Selection, Settings, Workspace};

/// The changed files themselves; the folder of a changed config or marker; the project of a changed rule; and the
/// files that a changed register has or had entries for. `before` gives the tree before the changes.
pub fn affected<Old: Files>(
    files: &dyn Files,
    selection: &Selection,
    changed: Vec<String>,
    before: &dyn Fn() -> Option<Old>,
) -> Targets {
    let before = LazyCell::new(before);
    let workspace = Workspace::load(files, &Selection { targets: Targets::new(changed.clone()), ..selection.clone() });
    let mut wider = Vec::new();
    for path in &changed {
        wider.extend(Role::by_name(path).map(|_| paths::parent(path).to_owned()));
        let is_named_config = selection.config.as_ref().is_some_and(|config| config.path == *path);
        for (root, settings) in workspace.settings.iter().filter(|_| is_named_config || Role::by_name(path).is_none()) {
            let Some(role) = settings.role_of(path) else { continue };
            let member = workspace.governing(root).filter(|_| role == Role::Register);
            let narrow = member.and_then(|member| entry_files(member, path, (*before).as_ref()?));
            wider.extend(narrow.unwrap_or_else(|| vec![root.clone()]));
        }
    }
    Targets::new([changed, wider].concat())
}

/// The files that a register has or had entries for; `None` if that cannot be told.
fn entry_files(Member { project, registers, .. }: &Member, register: &str, before: &dyn Files) -> Option<Vec<String>> {
    let rule = project.rules.iter().find(|rule| project.register_path(&rule.id) == register)?;
    let mut entries = registers.of(rule).ok()?.entries;
    entries.extend(Registers::read(before, project, &mut Settings::default()).of(rule).ok()?.whole().ok()?.entries);
    Some(entries.iter().map(|entry| paths::join(&project.root, &entry.sanction.identity.path)).collect())
}
