//! `scope`: a role writes only inside its own paths.

use super::Scene;
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::config::hooks::Decision;
use crate::hook::locate;
use crate::hook::ruling::Opinion;
use crate::hook::shell::{Reach, Target};

/// The role of an agent whose platform names none.
const MAIN_ROLE: &str = "main";

pub fn run(scene: &Scene) -> Result<Option<Opinion>> {
    let Some(effects) = scene.effects()?.filter(|it| !it.targets.is_empty() || it.is_garbled) else { return Ok(None) };
    let (setup, role) = (scene.setup, scene.call.role.as_deref().unwrap_or(MAIN_ROLE));
    let Some(globs) = setup.hooks.roles.get(role) else {
        if scene.call.role.is_none() && !setup.hooks.is_strict {
            return Ok(None);
        }
        return Err(Problem::new(format!("the role `{role}` is unknown"), "give it paths under [hooks.roles]"));
    };
    let outside = |target: &Target| {
        let path =
            if target.reach != Reach::Removal { locate::real(&target.path) } else { locate::entry(&target.path) };
        let is_allowed =
            |it: String| !it.is_empty() && (globs.matches(&it) || (path.is_dir() && globs.matches_folder(&it)));
        let objection = format!("{} is outside the paths of the role `{role}`.", setup.shown(&path));
        (!paths::from_os(&setup.root, &path).is_some_and(is_allowed)).then_some((Decision::Block, objection))
    };
    let objections: Vec<_> = effects.targets.iter().filter(|it| it.is_known()).filter_map(outside).collect();
    if objections.is_empty() && (effects.is_garbled || !effects.targets.iter().all(Target::is_known)) {
        return Err(Problem::new("the command does not show which files it writes", "spell out each path"));
    }
    let patterns: Vec<_> = globs.patterns.iter().map(|it| it.text.as_str()).collect();
    let advice = format!("It may write [{}]; hand other changes to a role that may make them.", patterns.join(", "));
    Ok(Some(Opinion::listing(objections, &advice)))
}
