//! A nested config starts afresh unless it extends the one above. That is easy to miss.

use super::Run;
use crate::base::paths;
use crate::base::problem::Problem;
use crate::workspace::Member;

pub(super) fn dropped_rules<'r>(run: &'r Run) -> impl Iterator<Item = Problem> + 'r {
    let Run { workspace, files, .. } = run;
    workspace.members.iter().skip(1).filter_map(move |nested| {
        let Member { project, listing, .. } = nested;
        let config = project.config.as_ref().filter(|_| project.extended.is_none() && !workspace.is_policy(project))?;
        let above = workspace.governing(paths::parent(&project.root))?;
        let dropped: Vec<_> = above
            .running()
            .filter(|rule| !project.rule(&rule.id).is_ok_and(|own| own.is_on || own.is_switched_off))
            .filter(|rule| listing.files.iter().any(|path| above.would_read(&***files, rule, path)))
            .map(|rule| rule.id.as_str())
            .collect();
        let message =
            format!("this config drops the rules of the one above it for {}: {}", project.root, dropped.join(", "));
        let route = paths::route(&project.root, &above.project.root);
        let help = format!(
            "add `extends = [\"{}\"]` at its top to keep them, or `extends = []` to say that it stands alone",
            route.trim_end_matches('/')
        );
        (!dropped.is_empty()).then(|| Problem::new(message, help).at(config.at(0..0)))
    })
}
