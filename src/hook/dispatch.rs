//! One call from start to end: read it, run its concerns, reply, and keep the records.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use serde_json::{Value, json};

use super::call::{Call, Invocation};
use super::concern::{self, Scene};
use super::platform::{self, Reply};
use super::records::{self, Records, Stamp, Summary};
use super::ruling::{self, Opinion, Powers, Ruling, Said};
use super::setup::Setup;
use super::{baseline, plan};
use crate::base::problem::{Problem, Result};
use crate::base::text::{mistyped, name_of};
use crate::config::hooks::{BuiltIn, Concern, Decision, Event, Platform};
use crate::files::CONFIG_FILE;

/// The name under which the dispatcher itself speaks.
const DISPATCHER: &str = "hook";

pub fn dispatch(invocation: &Invocation, payload: Result<Value>) -> Reply {
    let started = Instant::now();
    let (payload, unread) = payload.map_or_else(|problem| (Value::Null, Some(problem)), |payload| (payload, None));
    if let Some(problem) = mistyped_event(invocation) {
        return give_up(invocation, &problem, payload);
    }
    let call = read(invocation, payload);
    let folder = invocation.working_folder.join(call.folder.as_deref().unwrap_or_default());
    // Records must not conjure up a folder that the payload only claims.
    let folder = if folder.is_dir() { folder } else { invocation.working_folder.clone() };
    let setup = match Setup::around(&folder, invocation.config_file.as_deref()) {
        Ok(setup) => setup,
        Err(problem) => return undecided(invocation, &call, &problem, false),
    };
    let generated = || format!("{}-{}", invocation.now.as_millisecond(), std::process::id());
    let session_id = records::safe_id(&call.session_id.clone().unwrap_or_else(generated));
    let is_closing = call.event.is_some_and(|it| ruling::is_stop(it) || it == Event::SessionEnd);
    let above = (is_closing && invocation.config_file.is_none())
        .then(|| where_it_began(&setup, invocation.platform, &session_id));
    let setup = above.flatten().unwrap_or(setup);
    let records = Records::new(&setup.root, &session_id);
    let scene = Scene::new(invocation, &call, &setup, &records, &session_id, &folder);
    let fault = unread.or_else(|| fault_in(&call));
    let concerns = if fault.is_some() && !invocation.is_dry_run { Vec::new() } else { planned(&scene) };
    let problems: Vec<_> = fault.into_iter().chain(setup.fault.clone()).collect();
    if invocation.is_dry_run {
        return dry_run(&scene, &concerns, &problems);
    }
    let ruling = rule(&scene, &concerns, &problems);
    let mut reply = platform::reply(invocation.platform, &call, &ruling);
    if let Err(problem) = keep(&scene, ruling, reply.code, started.elapsed()) {
        reply.notes.push(format!("seamlint kept no record: {problem}"));
    }
    reply
}

/// An agent may stop in a project that is nested in the one it began in. That one has the session's snapshot, or else
/// the hook's settings, or else is the outermost.
fn where_it_began(nearest: &Setup, platform: Platform, session_id: &str) -> Option<Setup> {
    let around = nearest.root.ancestors().take_while(|it| it.starts_with(&nearest.checkout.top));
    let roots: Vec<_> = around.filter(|it| *it == nearest.root || it.join(CONFIG_FILE).is_file()).collect();
    let has_snapshot = |root: &&&Path| Records::new(root, session_id).has(baseline::FILE_NAME);
    let has_hook = |root: &&&Path| platform::adapter(platform).settings_paths().any(|it| root.join(it).exists());
    let root = roots.iter().rfind(has_snapshot).or_else(|| roots.iter().rfind(has_hook)).or(roots.last())?;
    (*root != nearest.root).then(|| Setup::around(root, None).ok())?
}

/// The reply when the dispatcher could not run at all. It parses no source, so it needs no thread pool.
pub fn give_up(invocation: &Invocation, problem: &Problem, payload: Value) -> Reply {
    let call = read(invocation, payload);
    let folder = invocation.working_folder.join(call.folder.as_deref().unwrap_or_default());
    let setup = Setup::around(&folder, invocation.config_file.as_deref());
    undecided(invocation, &call, problem, setup.is_ok_and(|it| it.hooks.is_strict))
}

fn read(invocation: &Invocation, payload: Value) -> Call {
    platform::read(invocation.platform, payload, invocation.event.as_deref(), invocation.native_event.as_deref())
}

fn undecided(invocation: &Invocation, call: &Call, problem: &Problem, is_strict: bool) -> Reply {
    let opinion = Opinion::undecided(problem, call.event, is_strict);
    let said = said(DISPATCHER, &opinion, powers(invocation.platform, call), Duration::ZERO);
    platform::reply(invocation.platform, call, &ruling::reduce(vec![said]))
}

/// An unknown event is allowed, so a slip in `--event` would switch the hook off.
fn mistyped_event(invocation: &Invocation) -> Option<Problem> {
    let typed = invocation.event.as_ref().filter(|_| read(invocation, Value::Null).event.is_none())?;
    let names: Vec<_> = Event::value_variants().iter().map(name_of).collect();
    let meant = mistyped(typed, names.iter().map(String::as_str))?;
    Some(Problem::new(format!("there is no event `{typed}`"), format!("did you mean `--event {meant}`?")))
}

fn fault_in(call: &Call) -> Option<Problem> {
    let help = "check that --platform names the program that calls the hook";
    match (call.event, &call.tool) {
        (None, _) if call.native_event.is_none() => {
            Some(Problem::new("the payload names no event", format!("pass --event, or {help}")))
        }
        (Some(Event::PreToolUse), None) => Some(Problem::new("the payload names no tool", help)),
        (Some(Event::PreToolUse), Some(tool)) if tool.is_unreadable => {
            Some(Problem::new(format!("the input of {} names no file or command", tool.name), help))
        }
        _ => None,
    }
}

fn planned(scene: &Scene) -> Vec<Concern> {
    let Some(event) = scene.call.event else { return Vec::new() };
    let has_baseline = scene.records.has(baseline::FILE_NAME);
    let mut concerns = plan::plan(&scene.setup.hooks, scene.invocation.platform, event, has_baseline);
    // With a broken config the others could only say so again.
    if scene.setup.fault.is_some() {
        concerns.retain(|concern| match concern {
            Concern::BuiltIn(BuiltIn::Protect) => true,
            Concern::BuiltIn(BuiltIn::LintTree) => has_baseline,
            _ => false,
        });
    }
    concerns
}

fn powers(platform: Platform, call: &Call) -> Powers {
    let is_looping = call.event.is_some_and(ruling::is_stop) && call.is_retry == Some(true);
    let own = platform::powers(platform, call);
    Powers { can_block: own.can_block && call.event.is_none_or(ruling::can_block) && !is_looping, ..own }
}

fn said(name: &str, opinion: &Opinion, powers: Powers, took: Duration) -> Said {
    Said::new(name, opinion, Some(ruling::code_of(opinion.decision).into()), powers, took)
}

fn rule(scene: &Scene, concerns: &[Concern], problems: &[Problem]) -> Ruling {
    let (call, is_strict) = (scene.call, scene.setup.hooks.is_strict);
    let powers = powers(scene.invocation.platform, call);
    let own = match (problems.first(), call.event, &call.native_event) {
        (_, None, Some(name)) if !call.payload.is_null() => {
            Some(Opinion::new(Decision::Allow, format!("`{name}` is no event that seamlint knows, so it is allowed")))
        }
        (problem, ..) => problem.map(|problem| Opinion::undecided(problem, call.event, is_strict)),
    };
    let hear = |concern: &Concern| {
        let started = Instant::now();
        let crashed = |_| Err(Problem::crashed());
        let opinion = catch_unwind(AssertUnwindSafe(|| concern::run(concern, scene))).unwrap_or_else(crashed);
        let opinion = opinion.unwrap_or_else(|problem| Some(Opinion::undecided(&problem, call.event, is_strict)))?;
        Some(match concern {
            Concern::External(it) => Said::new(&it.name, &opinion, opinion.exit_code, powers, started.elapsed()),
            Concern::BuiltIn(it) => said(it.name(), &opinion, powers, started.elapsed()),
        })
    };
    let own = own.map(|opinion| said(DISPATCHER, &opinion, powers, Duration::ZERO));
    let ruling = ruling::reduce(own.into_iter().chain(concerns.iter().filter_map(hear)).collect());
    if repeats_blocked_stop(scene, &ruling) { ruling.softened() } else { ruling }
}

/// The loop guard for platforms that have none.
fn repeats_blocked_stop(scene: &Scene, ruling: &Ruling) -> bool {
    let is_same = |last: Summary| {
        last.stamp.event == scene.call.event && last.decision == Decision::Block && last.reason == ruling.reason
    };
    scene.call.event.is_some_and(ruling::is_stop)
        && scene.call.is_retry.is_none()
        && scene.records.read(records::SUMMARY).is_some_and(is_same)
}

fn dry_run(scene: &Scene, concerns: &[Concern], problems: &[Problem]) -> Reply {
    let plan = json!({
        "platform": scene.invocation.platform, "event": scene.call.event, "native_event": scene.call.native_event,
        "session_id": scene.session_id, "workspace_root": scene.setup.root.to_string_lossy(),
        "strict": scene.setup.hooks.is_strict, "concerns": concerns.iter().map(plan::describe).collect::<Vec<_>>(),
        "problems": problems.iter().map(Problem::to_string).collect::<Vec<_>>(),
        "warnings": scene.setup.idle_settings().iter().map(Problem::to_string).collect::<Vec<_>>(),
    });
    Reply::json(&plan)
}

fn keep(scene: &Scene, ruling: Ruling, final_code: u8, took: Duration) -> Result<()> {
    let (call, now) = (scene.call, scene.invocation.now);
    if let Some(tool) = call.tool.as_ref().filter(|it| it.is_unknown && ruling.concerns.is_empty()) {
        scene.records.note_unknown(&crate::base::text::clip(&tool.name, 200))?;
    }
    match call.event {
        Some(Event::SessionEnd) => return scene.records.remove(),
        Some(Event::SessionStart) => scene.records.remove_stale(now)?,
        _ if ruling.concerns.is_empty() => return Ok(()),
        _ => {}
    }
    let stamp = Stamp {
        time: format!("{now:.6}"),
        platform: scene.invocation.platform,
        event: call.event,
        session_id: scene.session_id.to_owned(),
        tool: call.tool.as_ref().map(|tool| crate::base::text::clip(&tool.name, 200).into_owned()),
    };
    let Ruling { decision, reason, concerns } = ruling;
    let (raw_code, duration_ms) = (ruling::code_of(decision), ruling::milliseconds(took));
    scene.records.keep(&Summary { stamp, decision, reason, raw_code, final_code, duration_ms, concerns })
}
