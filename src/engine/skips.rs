//! Accounts for what the walk passed over, and warns of what a team is unlikely to mean.

use super::task::Task;
use crate::base::omission::Omission;
use crate::base::paths;
use crate::base::problem::Problem;
use crate::base::text::{count, some_of};
use crate::files::{FileKind, Files, Skip, Targets, Trail};
use crate::lang::scripts;
use crate::workspace::{Member, Project, Source};

/// The skips that may hold something which a rule reads.
pub(super) fn of_walk<'m>(member: &'m Member, tasks: &'m [Task], named: &'m Targets) -> impl Iterator<Item = Skip> {
    let is_wanted = |path: &str| {
        scripts::is_runnable(path) || named.names(path) || tasks.iter().any(|task| task.rule.matcher().reads(path))
    };
    member.listing.skipped.iter().filter(move |skip| !skip.is_file || is_wanted(&skip.path)).cloned()
}

/// Git goes on tracking a file that a `.gitignore` names or a `pyvenv.cfg` is beside, so nobody notices that it is not linted.
pub(super) fn tracked_but_hidden(
    files: &dyn Files,
    member: &Member,
    tasks: &[Task],
    targets: &Targets,
) -> Vec<Problem> {
    let is_source = |path: &&str| {
        let relative = member.project.relative(path);
        targets.contains(path)
            && !member.project.exclude.matches(relative)
            && !relative.split('/').any(|it| it == "node_modules")
            && {
                let source = Source::new(files, &member.project, &Targets::default(), path);
                tasks.iter().any(|task| source.omission(&task.rule).is_none())
            }
    };
    let warning = |(why, marker, cure): (Omission, &str, &str)| {
        let skips = member.listing.skipped.iter().filter(|skip| skip.why == why);
        let tracked = skips.filter_map(|skip| Some(files.index()?.within(&skip.path))).flatten();
        let hidden: Vec<_> =
            tracked.filter(|it| it.kind == FileKind::File).map(|it| it.path.as_str()).filter(is_source).collect();
        (!hidden.is_empty()).then(|| {
            let (number, names) = (count(hidden.len(), "tracked source file"), some_of(&hidden));
            let help = format!("{cure}, or say that it is meant with `exclude` in seamlint.toml");
            Problem::new(format!("a {marker} hides {number} from the scan: {names}"), help)
        })
    };
    let markers = [
        (Omission::Ignored, ".gitignore", "correct the pattern"),
        (Omission::VirtualEnvironment, "pyvenv.cfg", "remove that file"),
    ];
    markers.into_iter().filter_map(warning).collect()
}

/// Without a config the folder of rules is taken for somebody else's, which is wrong if a file there is plainly a rule.
pub(super) fn unread_rules(files: &dyn Files, project: &Project) -> Option<Problem> {
    let paths = project.config.is_none().then(|| Trail::default().toml_files(files, &project.rules_dir).ok())??;
    let is_rule = |path: &&String| {
        let file = Trail::default().document(files, path).ok().flatten();
        file.is_some_and(|it| crate::rule::looks_like_one(&it.text))
    };
    let message = format!("{} is not run, since there is no seamlint.toml", paths.iter().find(is_rule)?);
    Some(Problem::new(message, "run `seamlint init`, or create that file empty"))
}

pub(super) fn unreadable(skipped: &[Skip]) -> Option<Problem> {
    let unread: Vec<_> =
        skipped.iter().filter(|skip| skip.why == Omission::Unreadable).map(|skip| skip.path.as_str()).collect();
    (!unread.is_empty()).then(|| {
        let message = format!("cannot read {}, which may be code", some_of(&unread));
        Problem::new(message, "make it readable, or add it to `exclude` in seamlint.toml")
    })
}

/// A register in a subfolder is taken for another linter's, so one that was only moved there is never checked.
pub(super) fn misplaced_register(member: &Member, id: &str) -> Option<Problem> {
    let rule = member.project.rule(paths::file_name(id)).ok()?;
    let message =
        format!("{} is taken for the register of another linter, and is not checked", member.project.register_path(id));
    Some(Problem::new(
        message,
        format!("if it is {}'s, move its entries to {}", rule.id, member.project.register_path(&rule.id)),
    ))
}
