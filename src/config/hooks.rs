//! `[hooks]` in `seamlint.toml`.

use std::collections::BTreeMap;
use std::time::Duration;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::base::globs::Globs;
use crate::base::problem::{Problem, Result};
use crate::base::text::suggest;
use crate::base::toml_file::Table;

const DEFAULT_TIMEOUT_SECONDS: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "HookEvent")]
pub enum Event {
    SessionStart,
    SessionEnd,
    UserPromptSubmit,
    PreToolUse,
    PostToolUse,
    Stop,
    SubagentStop,
    PreCompact,
    AgentError,
    BeforeAssignment,
    BeforeGate,
    AfterAcceptance,
    OnEscalation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "HookPlatform")]
pub enum Platform {
    Claude,
    Gemini,
    Cursor,
    Codex,
    Copilot,
    Cline,
    Windsurf,
    Augment,
    Generic,
}

/// From the mildest to the most severe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "HookDecision")]
pub enum Decision {
    Allow,
    Warn,
    Ask,
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    LintWrite,
    Protect,
    SendGate,
    LintTree,
    Scope,
    Require,
}

impl BuiltIn {
    const ALL: [Self; 6] = [Self::LintWrite, Self::Protect, Self::SendGate, Self::LintTree, Self::Scope, Self::Require];

    pub fn name(self) -> &'static str {
        match self {
            Self::LintWrite => "lint-write",
            Self::Protect => "protect",
            Self::SendGate => "send-gate",
            Self::LintTree => "lint-tree",
            Self::Scope => "scope",
            Self::Require => "require",
        }
    }

    fn suits(self, event: Event) -> bool {
        match self {
            Self::LintWrite | Self::Protect | Self::SendGate | Self::Scope => event == Event::PreToolUse,
            Self::LintTree | Self::Require => true,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Concern {
    BuiltIn(BuiltIn),
    External(External),
}

impl Concern {
    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(built_in) => built_in.name(),
            Self::External(external) => &external.name,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct External {
    pub name: String,
    pub program: String,
    pub arguments: Vec<String>,
    pub timeout: Duration,
    pub fails_closed: bool,
}

pub struct Requirement {
    pub events: Vec<Event>,
    pub tools: Vec<String>,
    pub input: Vec<(String, Regex)>,
    pub files: Vec<String>,
    pub decision: Decision,
    pub message: Option<String>,
}

pub type Lists = BTreeMap<Event, Vec<Concern>>;

#[derive(Default)]
pub struct Hooks {
    pub is_strict: bool,
    pub protected: Globs,
    pub repositories: Vec<String>,
    pub send_tools: Option<Vec<String>>,
    pub events: Lists,
    pub platforms: BTreeMap<Platform, Lists>,
    pub roles: BTreeMap<String, Globs>,
    pub requirements: Vec<Requirement>,
    /// The table as it is written, for external concerns.
    pub written: toml::Table,
}

type WrittenLists = BTreeMap<Event, Vec<Spanned<String>>>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "Hooks")]
pub struct Written {
    /// Block, rather than warn, when seamlint cannot decide.
    strict: bool,
    /// More paths that an agent may not change, written as in a .gitignore.
    #[schemars(with = "Vec<String>")]
    protect: Vec<Spanned<String>>,
    /// The folders of other repositories whose files are protected too.
    repositories: Vec<String>,
    /// The tools that send messages; `*` stands for any characters. The default is `*send*`.
    send_tools: Option<Vec<String>>,
    /// The concerns of each event, in order. An event that is not listed keeps its default.
    #[schemars(with = "BTreeMap<Event, Vec<String>>")]
    events: WrittenLists,
    /// Lists that replace those of `events` on one platform.
    #[schemars(with = "BTreeMap<Platform, BTreeMap<Event, Vec<String>>>")]
    platforms: BTreeMap<Platform, WrittenLists>,
    /// For `scope`: the paths that each role may write.
    #[schemars(with = "BTreeMap<String, Vec<String>>")]
    roles: BTreeMap<String, Vec<Spanned<String>>>,
    /// For `require`: its conditions.
    #[schemars(with = "Vec<WrittenRequirement>")]
    require: Vec<Spanned<WrittenRequirement>>,
    /// Programs that act as concerns, by name.
    #[schemars(with = "BTreeMap<String, WrittenExternal>")]
    external: BTreeMap<String, Spanned<WrittenExternal>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "HookRequirement")]
struct WrittenRequirement {
    /// It applies only on these events. The default is all that list `require`.
    events: Vec<Event>,
    /// It applies only to these tools; `*` stands for any characters.
    tools: Vec<String>,
    /// It applies only when each of these fields matches its regular expression.
    #[schemars(with = "BTreeMap<String, String>")]
    input: BTreeMap<String, Spanned<String>>,
    /// It is met when these files exist. With none, it objects whenever it applies.
    files: Vec<String>,
    /// The default is `block`.
    decision: Option<Decision>,
    /// What the agent is told.
    message: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "HookExternal")]
struct WrittenExternal {
    /// The program and its arguments. No shell reads them.
    command: Vec<String>,
    /// In seconds. The default is 30.
    timeout: Option<f64>,
    /// Block when the program fails or times out.
    #[serde(default)]
    fail_closed: bool,
}

impl Hooks {
    /// Takes `[hooks]` out of the config.
    pub fn take(config: &mut Table) -> Result<Self> {
        let Some(table) = config.take_table("hooks")? else { return Ok(Self::default()) };
        let written: Written = table.clone().finish()?;
        let externals = written.external.iter().map(|(name, it)| external(&table, name, it).map(Concern::External));
        let known: Vec<_> = BuiltIn::ALL.map(|it| Ok(Concern::BuiltIn(it))).into_iter().chain(externals).collect();
        let known: Vec<_> = known.into_iter().collect::<Result<_>>()?;
        let platforms = written.platforms.iter().map(|(&platform, own)| Ok((platform, lists(&table, own, &known)?)));
        let roles = written.roles.iter().map(|(role, paths)| Ok((role.clone(), table.globs(paths)?)));
        let hooks = Self {
            is_strict: written.strict,
            protected: table.globs(&written.protect)?,
            events: lists(&table, &written.events, &known)?,
            platforms: platforms.collect::<Result<_>>()?,
            roles: roles.collect::<Result<_>>()?,
            requirements: written.require.iter().map(|it| requirement(&table, it)).collect::<Result<_>>()?,
            repositories: written.repositories,
            send_tools: written.send_tools,
            written: table.clone().finish()?,
        };
        hooks.expect_listed(&known).map_err(|problem| problem.at(table.at))?;
        Ok(hooks)
    }

    /// A concern that is set up and never runs would look like a guard and be none.
    fn expect_listed(&self, known: &[Concern]) -> Result<()> {
        let is_set_up = |concern: &&Concern| match concern {
            Concern::BuiltIn(BuiltIn::Scope) => !self.roles.is_empty(),
            Concern::BuiltIn(BuiltIn::Require) => !self.requirements.is_empty(),
            Concern::BuiltIn(_) => false,
            Concern::External(_) => true,
        };
        let listed: Vec<_> = self.platforms.values().chain([&self.events]).flat_map(Lists::values).flatten().collect();
        known.iter().filter(is_set_up).find(|it| !listed.contains(it)).map_or(Ok(()), |unused| {
            let name = unused.name();
            let help = format!("add \"{name}\" to an event's list under [hooks.events], or remove its settings");
            Err(Problem::new(format!("the concern `{name}` is set up, but no event lists it"), help))
        })
    }
}

fn lists(table: &Table, written: &WrittenLists, known: &[Concern]) -> Result<Lists> {
    let concern = |event: Event, typed: &Spanned<String>| {
        let name = typed.get_ref();
        match known.iter().find(|it| it.name() == name) {
            Some(Concern::BuiltIn(built_in)) if !built_in.suits(event) => {
                Err(Problem::new(format!("`{name}` judges a tool before it runs"), "list it under pre_tool_use"))
            }
            Some(concern) => Ok(concern.clone()),
            None => Err(Problem::new(
                format!("there is no concern `{name}`"),
                suggest(name, known.iter().map(Concern::name)),
            )),
        }
        .map_err(|problem| problem.at(table.place(typed)))
    };
    let list = |event, names: &[Spanned<String>]| names.iter().map(|it| concern(event, it)).collect::<Result<_>>();
    written.iter().map(|(&event, names)| Ok((event, list(event, names)?))).collect()
}

fn external(table: &Table, name: &str, placed: &Spanned<WrittenExternal>) -> Result<External> {
    let problem = |message: &str, help: &str| Problem::new(message, help).at(table.place(placed));
    let written = placed.get_ref();
    // The name becomes that of a record's file.
    let is_plain = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if !is_plain || name == "summary" || BuiltIn::ALL.iter().any(|it| it.name() == name) {
        let help = "use letters, digits, - and _, and neither `summary` nor a built-in concern's name";
        return Err(problem(&format!("a concern cannot be named `{name}`"), help));
    }
    let Some((program, arguments)) = written.command.split_first() else {
        return Err(problem("`command` is empty", "list the program and its arguments: [\"./check.sh\", \"-q\"]"));
    };
    let timeout = Duration::try_from_secs_f64(written.timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS)).ok();
    let timeout = timeout.filter(|it| !it.is_zero());
    Ok(External {
        name: name.to_owned(),
        program: program.clone(),
        arguments: arguments.to_vec(),
        timeout: timeout.ok_or_else(|| problem("`timeout` is out of range", "give seconds above zero, such as 30"))?,
        fails_closed: written.fail_closed,
    })
}

fn requirement(table: &Table, placed: &Spanned<WrittenRequirement>) -> Result<Requirement> {
    let written = placed.get_ref();
    if written.tools.is_empty() && written.input.is_empty() && written.files.is_empty() {
        let problem = Problem::new("this requirement has no condition", "give it `tools`, `input` or `files`");
        return Err(problem.at(table.place(placed)));
    }
    let compile = |(field, pattern): (&String, &Spanned<String>)| {
        crate::base::regexes::compile(pattern.get_ref(), table.place(pattern)).map(|regex| (field.clone(), regex))
    };
    Ok(Requirement {
        events: written.events.clone(),
        tools: written.tools.clone(),
        input: written.input.iter().map(compile).collect::<Result<_>>()?,
        files: written.files.clone(),
        decision: written.decision.unwrap_or(Decision::Block),
        message: written.message.clone(),
    })
}
