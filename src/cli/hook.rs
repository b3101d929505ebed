//! `seamlint hook`. Whatever goes wrong in a call from a platform is told in that platform's own protocol.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::panic::{AssertUnwindSafe, catch_unwind};

use clap::{ColorChoice, ValueEnum};
use serde_json::Value;

use super::{Common, Console, Session};
use crate::base::problem::{Problem, Result};
use crate::base::text::one_line;
use crate::config::hooks::Platform;
use crate::hook::install::{self, Goal};
use crate::hook::{self, Invocation, Reply};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Arguments {
    #[command(subcommand)]
    upkeep: Option<Upkeep>,
    /// Who sends the payload on standard input, and reads the reply
    #[arg(long, value_enum, required = true)]
    platform: Option<Platform>,
    /// The event in seamlint's words, such as pre_tool_use [default: from the payload]
    #[arg(long)]
    event: Option<String>,
    /// The event in the platform's words
    #[arg(long, value_name = "NAME")]
    native_event: Option<String>,
    /// Print which concerns would run, as JSON, and run none
    #[arg(long)]
    dry_run: bool,
}

#[derive(clap::Subcommand)]
enum Upkeep {
    /// Add the hook to this project's settings for a platform
    Install {
        #[arg(long, value_enum)]
        platform: Platform,
    },
    /// Take it out again
    Uninstall {
        #[arg(long, value_enum)]
        platform: Platform,
    },
    /// Show the last verdict of each concern
    Status,
}

pub(super) fn run(common: &Common, console: &Console, arguments: &Arguments) -> Result<u8> {
    let Some(upkeep) = &arguments.upkeep else { return Ok(answer(common, console, arguments)) };
    let checkout = Session::open(common, console, &[])?.checkout;
    let root = checkout.top.join(&checkout.root);
    if matches!(upkeep, Upkeep::Install { .. }) && common.config.is_some() {
        let help = "install without it, and then add --config to the commands that were written";
        return Err(Problem::new("an installed hook reads seamlint.toml, not the file that --config names", help));
    }
    let idle = hook::Setup::around(&root, common.config.as_deref())?.idle_settings();
    idle.iter().for_each(|it| console.aside(&format!("warning: {it}")));
    console.say(match *upkeep {
        Upkeep::Install { platform } => install::run(&root, platform, Goal::Installed)?,
        Upkeep::Uninstall { platform } => install::run(&root, platform, Goal::Uninstalled)?,
        Upkeep::Status => hook::status::lines(&root),
    })?;
    Ok(0)
}

fn answer(common: &Common, console: &Console, arguments: &Arguments) -> u8 {
    let invocation = Invocation {
        is_dry_run: arguments.dry_run,
        config_file: common.config.as_ref().and_then(|file| std::path::absolute(file).ok()),
        ..invocation(arguments.platform.unwrap_or(Platform::Generic), &arguments.event, &arguments.native_event)
    };
    // A person who asks for a plan has no payload to type.
    let is_only_asking = arguments.dry_run && io::stdin().is_terminal();
    let read = || if is_only_asking { Ok(Value::Null) } else { hook::input::read(io::stdin()) };
    let reply = catch_unwind(AssertUnwindSafe(|| hook::dispatch(&invocation, read())))
        .unwrap_or_else(|_| hook::give_up(&invocation, &Problem::crashed(), Value::Null));
    send(console, &reply)
}

fn invocation(platform: Platform, event: &Option<String>, native_event: &Option<String>) -> Invocation {
    Invocation {
        platform,
        event: event.clone(),
        native_event: native_event.clone(),
        is_dry_run: false,
        config_file: None,
        working_folder: std::env::current_dir().unwrap_or_default(),
        home: std::env::home_dir(),
        now: super::clock::now(),
    }
}

fn send(console: &Console, reply: &Reply) -> u8 {
    reply.notes.iter().for_each(|note| console.aside(note));
    if let Err(problem) = console.say(reply.out.lines()) {
        console.aside(&problem.to_string());
    }
    reply.code
}

/// The words of a command line, with `--name=value` as two.
fn words(arguments: &[OsString]) -> Vec<String> {
    let split = |word: &OsString| word.to_string_lossy().splitn(2, '=').map(str::to_owned).collect::<Vec<_>>();
    arguments.iter().skip(1).flat_map(split).collect()
}

/// Whether a platform, rather than a person, is likely to have run this command line.
pub(super) fn is_call(arguments: &[OsString]) -> bool {
    let words = words(arguments);
    let mut from_command = words.iter().skip_while(|word| !super::command_names().contains(word));
    // A word after it is a mistyped subcommand, unless it is a platform whose flag was left out.
    from_command.next().is_some_and(|it| it == "hook")
        && from_command.next().is_none_or(|it| it.starts_with('-') || Platform::from_str(it, true).is_ok())
        && !words.iter().any(|it| ["install", "uninstall", "status"].contains(&&**it))
}

/// Answers a call that cannot be dispatched. Most platforms would take the usual exit code 2 for a block.
pub(super) fn refuse(arguments: &[OsString], cause: &str) -> u8 {
    let (console, words) = (Console::new(ColorChoice::Never), words(arguments));
    let platform = words.iter().find_map(|word| Platform::from_str(word, true).ok());
    let Some(platform) = platform else {
        cause.lines().for_each(|line| console.aside(line));
        return 1;
    };
    let value_of = |flag: &str| words.iter().skip_while(|word| *word != flag).nth(1).cloned();
    let invocation = invocation(platform, &value_of("--event"), &value_of("--native-event"));
    let cause = one_line(cause.split("\n\n").next().unwrap_or(cause).trim_start_matches("error: "));
    let problem = Problem::new(cause, "correct the hook's command; `seamlint hook --help` lists its flags");
    let payload = (!io::stdin().is_terminal()).then(|| hook::input::read(io::stdin()).ok()).flatten();
    send(&console, &hook::give_up(&invocation, &problem, payload.unwrap_or_default()))
}
