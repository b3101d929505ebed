//! `protect`: an agent that meets a red check may not change what passes.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use super::Scene;
use crate::base::problem::Result;
use crate::config::hooks::Decision;
use crate::hook::guarded::Guarded;
use crate::hook::locate;
use crate::hook::ruling::Opinion;
use crate::hook::shell::{Reach, Target, may_change_index};

const ADVICE: &str = "That is the user's decision: fix the code instead, or ask the user to make this change.";

pub fn run(scene: &Scene) -> Result<Option<Opinion>> {
    let Some(effects) = scene.effects()? else { return Ok(None) };
    let guarded = Guarded::new(scene.setup);
    let all_files = LazyCell::new(|| guarded.files());
    let checkout = &scene.setup.checkout;
    let in_full = |paths: Result<Vec<String>>| Vec::from_iter(paths.iter().flatten().map(|it| checkout.top.join(it)));
    let unstaged = LazyCell::new(|| in_full(checkout.git().unstaged()));
    let uncommitted = LazyCell::new(|| in_full(checkout.git().changed_since("HEAD", false)));
    // `git reset && git restore .`.
    let may_unstage = effects.commands.iter().filter(|it| may_change_index(it)).count() > 1;
    let judge = |path: &Path, reach: Reach| {
        let shown = scene.setup.shown(path);
        let is_within = guarded.is_within(path, scene.invocation.home.as_deref());
        if let Some(kind) = is_within.then(|| guarded.protection_of(path)).flatten() {
            return Some((Decision::Block, format!("{shown} is protected: it is {}.", kind.description())));
        }
        if is_within && path.ends_with(".gitignore") {
            return Some((Decision::Ask, format!("A change to {shown} can take files out of the scan.")));
        }
        let is_whole_folder = reach != Reach::Content && path.is_dir() && !path.is_symlink();
        let is_lost = |file: &&PathBuf| {
            file.starts_with(path)
                && match reach {
                    Reach::Restoration { is_from_index } => {
                        unstaged.contains(file) || ((!is_from_index || may_unstage) && uncommitted.contains(file))
                    }
                    _ => true,
                }
        };
        let inside = is_whole_folder.then(|| all_files.keys().find(is_lost))??;
        Some((Decision::Block, format!("{shown} holds {}, which is protected.", scene.setup.shown(inside))))
    };
    let on_files = (effects.targets.iter())
        .filter_map(|target| spellings(scene, target).iter().find_map(|path| judge(path, target.reach)));
    let on_commands = effects.commands.iter().filter_map(|words| judge_command(words));
    Ok(Some(Opinion::listing(on_files.chain(on_commands).collect(), ADVICE)))
}

/// Every path that the target may stand for.
fn spellings(scene: &Scene, target: &Target) -> Vec<PathBuf> {
    // A folder that only the shell knows is most often the project's root.
    let guessed = target.known_end().map(|end| scene.setup.root.join(end));
    let path = guessed.as_ref().unwrap_or(&target.path);
    let mut spellings = vec![locate::entry(path)];
    spellings.extend((target.reach != Reach::Removal).then(|| locate::real(path)));
    spellings.dedup();
    spellings
}

/// Objects to seamlint's own commands that make exceptions.
fn judge_command(words: &[String]) -> Option<(Decision, String)> {
    let (program, arguments) = words.split_first()?;
    let has = |flag: &str| arguments.iter().any(|word| word == flag);
    if program != "seamlint" || has("--help") || has("-h") {
        return None;
    }
    let takes_value = |word: &str| word == "--rule" || crate::config::options::takes_next_word(word);
    let pairs = words.windows(2).filter(|pair| !takes_value(&pair[0]) && !pair[1].starts_with('-'));
    let operands: Vec<_> = pairs.map(|pair| pair[1].as_str()).collect();
    let (decision, what) = match operands[..] {
        ["sanction", ..] => (Decision::Block, "`seamlint sanction` makes an exception."),
        ["review", ..] => (Decision::Block, "`seamlint review` makes exceptions."),
        ["hook", "uninstall", ..] => (Decision::Block, "`seamlint hook uninstall` removes this guard."),
        _ if has("--adopt") => (Decision::Block, "`--adopt` makes an exception of every site."),
        _ if has("--dry-run") => return None,
        _ if has("--force") => (Decision::Block, "`--force` drops entries that are not proved stale."),
        ["relink", _, ..] => (Decision::Block, "`seamlint relink FROM TO` gives a sanction to a site of your choice."),
        ["relink", ..] => (Decision::Ask, "`seamlint relink` carries sanctions over to other places."),
        _ => return None,
    };
    Some((decision, what.to_owned()))
}
