//! Arguments in, exit code out.

mod bulk;
mod clock;
mod console;
mod debt;
mod diff;
mod find;
mod gate;
mod hidden;
mod hook;
mod init;
mod inspect;
mod lint;
mod new;
mod output;
mod places;
mod prune;
mod reference;
mod relink;
mod resolve;
mod review;
mod rules;
mod sanction;
mod schema;
mod session;
mod starter;
mod unstaged;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ColorChoice, CommandFactory, Parser, Subcommand};
use console::Console;
use session::Session;

use crate::base::problem::{Problem, Result};
use crate::config::options::{is_whole_option, takes_next_word};
use crate::lang::STACK_BYTES;

/// Checks that the sites a rule finds equal a register of sanctioned ones.
///
/// A new site fails, and so does an entry whose site is gone. With no command, it lints.
#[derive(Parser)]
#[command(
    name = "seamlint",
    version,
    after_help = "Exit codes: 0 equal, 1 drift, 2 could not judge.",
    max_term_width = 110
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
struct Common {
    /// Use this config instead of the root's seamlint.toml
    #[arg(long, short, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Also judge another linter's SARIF report; `-` is standard input
    #[arg(long = "import", global = true, value_name = "FILE")]
    imports: Vec<PathBuf>,
    /// When to use colour; `auto` honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// How many threads read files [default: one a core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// List what was skipped, and why
    #[arg(long, short, global = true)]
    verbose: bool,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Compare the sites in the tree with the registers (the default)
    #[command(visible_alias = "check")]
    Lint(lint::Arguments),
    /// Allow sites, with a reason
    Sanction(sanction::Arguments),
    /// Remove entries whose sites are proved gone
    Prune(prune::Arguments),
    /// Re-point entries whose sites moved, keeping their reasons
    Relink(relink::Arguments),
    /// Merge the registers that git left in conflict, entry by entry
    Resolve(resolve::Arguments),
    /// Write a config for this tree, and take in its sites if asked
    Init(init::Arguments),
    /// Settle drift and adopted entries one at a time, in a terminal
    Review(review::Arguments),
    /// Count what is sanctioned, by rule, folder and owner, and list what expires soon
    Debt(debt::Arguments),
    /// Show how registers and rules differ from a commit
    Diff(diff::Arguments),
    /// Check one outbound message: exit 0 passes, 1 blocks
    Gate(gate::Arguments),
    /// Judge a coding agent's action, or set that up
    Hook(hook::Arguments),
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Server {
        /// Some editors pass this; it changes nothing
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// List the rules
    Rules,
    /// Say what a rule flags and why, with examples
    Explain {
        /// The rule
        id: String,
    },
    /// Search for a call, a pattern or a regular expression, with no rule file
    Find(find::Arguments),
    /// Show the names, identities and imports that rules see in a file
    Inspect(inspect::Arguments),
    /// Start a rule of your own
    New(new::Arguments),
    /// Run the rules' examples
    Test {
        /// The rules [default: all]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the JSON Schema of a file format
    Schema {
        #[arg(value_enum, default_value = "config")]
        file: reference::File,
    },
    /// Print the manual page
    Man,
}

pub fn run(arguments: Vec<OsString>) -> u8 {
    let arguments = with_default_command(arguments);
    let Cli { command, common } = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(usage) if usage.use_stderr() && hook::is_call(&arguments) => {
            return hook::refuse(&arguments, &usage.to_string());
        }
        Err(usage) => return if usage.print().is_ok() && !usage.use_stderr() { 0 } else { 2 },
    };
    let console = Console::new(common.color);
    let threads = common.threads.map_or(0, |threads| threads.get().min(64));
    let start = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    // The gate parses no code, so it needs no deep stack. Under a memory cap, one thread may fit where many do not.
    let pool = (!matches!(command, Command::Gate(_))).then(|| start(threads).or_else(|_| start(1))).transpose();
    let ended = match pool {
        Ok(Some(pool)) => pool.install(|| dispatch(command, &common, &console)),
        Ok(None) => dispatch(command, &common, &console),
        Err(cause) if hook::is_call(&arguments) => Ok(hook::refuse(&arguments, &cause.to_string())),
        Err(cause) => {
            Err(Problem::new(format!("cannot start a thread: {cause}"), "allow more memory: a thread reserves 256 MiB"))
        }
    };
    ended.unwrap_or_else(|problem| {
        console.problems(&[problem], &str::to_owned);
        2
    })
}

fn dispatch(command: Command, common: &Common, console: &Console) -> Result<u8> {
    let here = || Session::open(common, console, &[]);
    match command {
        Command::Lint(arguments) => lint::run(common, console, &arguments),
        Command::Sanction(arguments) => sanction::run(common, console, &arguments),
        Command::Find(arguments) => find::run(common, console, &arguments),
        Command::Inspect(arguments) => inspect::run(common, console, &arguments),
        Command::Prune(arguments) => prune::run(&here()?, &arguments),
        Command::Relink(arguments) => relink::run(&here()?, &arguments),
        Command::Resolve(arguments) => resolve::run(&here()?, &arguments),
        Command::Gate(arguments) => gate::run(&Session::open_without_imports(common, console, &[])?, &arguments),
        Command::Hook(arguments) => hook::run(common, console, &arguments),
        Command::Server { .. } => crate::server::run(common.config.clone(), clock::now),
        Command::Init(arguments) => init::run(&here()?, &arguments),
        Command::Review(arguments) => review::run(&Session::reaching(common, console, &arguments.paths)?, &arguments),
        Command::Debt(arguments) => debt::run(&Session::reaching(common, console, &arguments.paths)?, &arguments),
        Command::Diff(arguments) => diff::run(&here()?, &arguments),
        Command::Completions { shell } => reference::completions(console, shell),
        Command::Schema { file } => reference::schema(console, file),
        Command::Man => reference::manual(console),
        Command::Rules => rules::list(&here()?),
        Command::Explain { id } => rules::explain(&here()?, &id),
        Command::New(arguments) => new::run(&here()?, &arguments),
        Command::Test { ids } => rules::test(&here()?, &ids),
    }
}

/// Puts `lint` in front of arguments that name no command.
fn with_default_command(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let cli = Cli::command();
    let mut words = arguments.iter().skip(1).map(|word| word.to_string_lossy());
    let names_command = loop {
        match words.next().as_deref() {
            Some(word) if takes_next_word(word) => drop(words.next()),
            Some(word) if is_whole_option(word) => {}
            Some("help" | "-h" | "--help" | "-V" | "--version") => break true,
            word => break word.is_some_and(|word| cli.find_subcommand(word).is_some()),
        }
    };
    if !names_command {
        arguments.insert(arguments.len().min(1), "lint".into());
    }
    arguments
}

/// The commands' names, for a path that may be a mistyped one.
fn command_names() -> Vec<String> {
    Cli::command().get_subcommands().map(|command| command.get_name().to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::options::WITH_VALUES;

    #[test]
    fn the_list_of_global_options_with_values_is_whole() {
        let cli = Cli::command();
        let with_values = cli.get_arguments().filter(|it| it.is_global_set() && it.get_action().takes_values());
        let spellings =
            |it: &clap::Arg| [it.get_short().map(|it| format!("-{it}")), it.get_long().map(|it| format!("--{it}"))];
        assert_eq!(
            with_values.flat_map(spellings).flatten().collect::<std::collections::BTreeSet<_>>(),
            WITH_VALUES.map(String::from).into()
        );
    }
}
