//! Puts the hook into a project's settings for one platform, or takes it out. All else in them stays.

mod settings;

use std::path::Path;
use std::{fs, io};

use super::platform;
use crate::base::atomic;
use crate::base::lock::Lock;
use crate::base::problem::{Problem, Result};
use crate::base::text::name_of;
use crate::config::hooks::Platform;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Installed,
    Uninstalled,
}

/// What a file is to become; `None` removes it.
struct Step {
    path: String,
    text: Option<String>,
    is_script: bool,
}

/// Returns what to tell the user.
pub fn run(root: &Path, platform: Platform, goal: Goal) -> Result<Vec<String>> {
    let _lock = Lock::acquire(root)?;
    // Every file is read and understood before any is written.
    let steps = steps(root, platform, goal)?;
    let mut lines = steps.iter().map(|step| take(root, step)).collect::<Result<Vec<_>>>()?;
    let name = name_of(platform);
    let state = if steps.is_empty() { "nothing to change" } else { "done" };
    lines.push(match goal {
        Goal::Installed => format!("{state} for {name}; {}", platform::adapter(platform).next_step),
        Goal::Uninstalled => format!("{state}: this project has no seamlint hook for {name}"),
    });
    Ok(lines)
}

fn steps(root: &Path, platform: Platform, goal: Goal) -> Result<Vec<Step>> {
    let adapter = platform::adapter(platform);
    let signature = format!("seamlint hook --platform {}", name_of(platform));
    let (mut steps, mut commands) = (Vec::new(), Vec::new());
    for &(event, _) in adapter.events {
        // With the event on the command line, even an unreadable payload gets the right reply.
        let command = format!("{signature} --native-event {event}");
        let script = adapter.wiring.script.map(|path_of| path_of(event));
        if let Some(path) = &script {
            let is_wanted = adapter.wiring.needs_powershell && (cfg!(windows) || goal == Goal::Uninstalled);
            let powershell = is_wanted.then(|| (format!("{path}.ps1"), format!("{command}\nexit $LASTEXITCODE\n")));
            for (path, script) in [(path.clone(), format!("#!/bin/sh\nexec {command}\n"))].into_iter().chain(powershell)
            {
                steps.extend(script_step(&path, read(root, &path)?, (&command, script), goal)?);
            }
        }
        commands.push((event, script.unwrap_or(command)));
    }
    if let Some(file) = &adapter.wiring.settings {
        let is_own = |command: &str| {
            command.contains(&signature) || commands.iter().any(|(_, own)| command.ends_with(own.as_str()))
        };
        let old = read(root, file.path)?;
        let new = settings::edited(file, old.as_deref(), &commands, &is_own, goal)?;
        steps.extend((new != old).then(|| Step { path: file.path.to_owned(), text: new, is_script: false }));
    }
    Ok(steps)
}

fn script_step(path: &str, old: Option<String>, (command, script): (&str, String), goal: Goal) -> Result<Option<Step>> {
    let step = |text| Ok(Some(Step { path: path.to_owned(), text, is_script: true }));
    match (goal, old) {
        (Goal::Installed, None) => step(Some(script)),
        (Goal::Installed, Some(old)) if !old.contains(command) => Err(Problem::new(
            format!("{path} is a hook of your own, so nothing was changed"),
            format!("have it run `{command}`, or move it away, and install again"),
        )),
        (Goal::Uninstalled, Some(old)) if old.replace('\r', "") == script => step(None),
        (Goal::Uninstalled, Some(old)) if old.contains(command) => Err(Problem::new(
            format!("{path} holds lines of your own, so nothing was changed"),
            "take seamlint's line out of it, and uninstall again",
        )),
        _ => Ok(None),
    }
}

fn read(root: &Path, path: &str) -> Result<Option<String>> {
    let file = root.join(path);
    match file.metadata() {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
        _ => fs::read_to_string(file).map(Some),
    }
    .map_err(|cause| Problem::new(format!("cannot read {path}: {cause}"), "make it a readable UTF-8 file, or move it"))
}

fn take(root: &Path, Step { path, text, is_script }: &Step) -> Result<String> {
    let file = root.join(path);
    let failed = |cause| Problem::new(format!("cannot change {path}: {cause}"), "check the folder's permissions");
    let Some(text) = text else {
        return atomic::remove(&file).map(|()| format!("removed {path}"));
    };
    atomic::write(&file, text.as_bytes())?;
    if *is_script {
        #[cfg(unix)]
        fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o755)).map_err(failed)?;
    }
    Ok(format!("wrote {path}"))
}
