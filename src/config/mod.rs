//! `seamlint.toml`.

mod gate;
pub mod hooks;
pub mod options;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use gate::{Gate, GateRule, WrittenGate};
use hooks::Hooks;
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::base::document::{Document, Location};
use crate::base::globs::{Globs, Origin};
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::base::toml_file::Table;
use crate::rule::spec::Reach;

/// Where registers are, unless the config says otherwise.
pub const REGISTERS_DIR: &str = "registers";

pub struct Config<'a> {
    /// `None` if the key is absent.
    pub extends: Option<Vec<(String, Location)>>,
    pub exclude: Globs,
    pub rules_dir: String,
    pub rules_dir_at: Option<Location>,
    pub registers_dir: String,
    /// Each `[rules.ID]` table, still unread: its keys depend on the rule.
    pub rules: Vec<(String, Table<'a>)>,
    pub reach: Option<Reach>,
    pub gate: Gate,
    pub hooks: Hooks,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct TopLevel {
    /// Folders with a seamlint.toml, whose rules and rule settings are inherited: later over earlier.
    #[schemars(with = "Option<Vec<String>>")]
    extends: Option<Vec<Spanned<String>>>,
    /// Paths that no rule reads, written as in a .gitignore.
    #[schemars(with = "Vec<String>")]
    exclude: Vec<Spanned<String>>,
    /// The folder of the project's own rules. The default is `rules`.
    #[schemars(with = "Option<String>")]
    rules_dir: Option<Spanned<String>>,
    /// The folder of its registers. The default is `registers`.
    #[schemars(with = "Option<String>")]
    registers_dir: Option<Spanned<String>>,
    /// How far flow rules follow values, unless a rule says otherwise. The default is `project`.
    reach: Option<Reach>,
}

impl<'a> Config<'a> {
    /// Without a document, the defaults.
    pub fn parse(document: Option<&'a Arc<Document>>) -> Result<Self> {
        Self::parse_from(document, Origin::Own)
    }

    pub fn parse_from(document: Option<&'a Arc<Document>>, origin: Origin) -> Result<Self> {
        let mut table = document.map_or_else(|| Ok(Table::empty()), |it| Table::parse_from(it, origin))?;
        let top: TopLevel = table.take_fields()?;
        let rules = table.take_named("rules")?;
        let gate = Gate::take(&mut table)?;
        let hooks = Hooks::take(&mut table)?;
        table.expect_no_more()?;
        let rules_dir_at = top.rules_dir.as_ref().map(|it| table.place(it));
        let folder = |typed: Option<Spanned<String>>, default: &str| {
            let Some(typed) = typed else { return Ok(default.to_owned()) };
            paths::tidy_inside(typed.get_ref()).ok_or_else(|| {
                let help = format!("name a folder below this file, such as \"{default}\"");
                Problem::new("this folder is not inside the project", help).at(table.place(&typed))
            })
        };
        let (rules_dir, registers_dir) = (folder(top.rules_dir, "rules")?, folder(top.registers_dir, REGISTERS_DIR)?);
        if rules_dir == registers_dir {
            let problem = Problem::new("rules and registers cannot share a folder", "give each its own");
            return Err(problem.at(table.at));
        }
        Ok(Self {
            extends: top.extends.map(|all| all.iter().map(|it| (it.get_ref().clone(), table.place(it))).collect()),
            exclude: table.globs(&top.exclude)?,
            rules_dir,
            rules_dir_at,
            registers_dir,
            rules,
            reach: top.reach,
            gate,
            hooks,
        })
    }

    /// With what it inherits from a config that it extends. Hooks may run programs, so they are never inherited.
    pub fn over(self, lower: Self) -> Result<Self> {
        let mut rules: BTreeMap<_, _> = lower.rules.into_iter().collect();
        let mut gate = lower.gate;
        for (id, table) in self.rules {
            if table.clone().take("enabled")? == Some(false) {
                gate.rules.retain(|(listed, _)| listed.rule != id);
            }
            let merged = if let Some(lower) = rules.remove(&id) { table.over(lower) } else { table };
            rules.insert(id, merged);
        }
        // An ancestor that excludes this whole project leaves it to its own runs.
        let inherited = lower.exclude.patterns.into_iter().filter(|it| !it.covers_project());
        let has_gate = !self.gate.rules.is_empty() || !self.gate.require.is_empty();
        Ok(Self {
            exclude: Globs::new(inherited.chain(self.exclude.patterns).collect())?,
            rules: rules.into_iter().collect(),
            reach: self.reach.or(lower.reach),
            gate: if has_gate { self.gate } else { gate },
            ..self
        })
    }
}
