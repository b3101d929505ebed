//! A folder that is judged under one config: its rules, and where its registers are.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::layers::{self, Layer};
use super::settings::{Role, Settings};
use crate::base::document::{Document, Location};
use crate::base::globs::{Globs, Origin};
use crate::base::paths;
use crate::base::problem::Problem;
use crate::base::wildcard::is_like;
use crate::check::Check;
use crate::config::{Config, Gate};
use crate::files::{CONFIG_FILE, Files, VENDOR, View};
use crate::lang::scripts;
use crate::rule::{BUILT_IN, Rule, imported};
use crate::sarif;

pub struct Project {
    /// Its folder in the tree. The paths below are in the tree too.
    pub root: String,
    pub config: Option<Arc<Document>>,
    /// The folders that it inherits from, directly or not. `None` if its config has no `extends`.
    pub extended: Option<Vec<String>>,
    pub exclude: Globs,
    pub rules_dir: String,
    pub registers_dir: String,
    /// Where the config names the folder of rules, if it does.
    pub rules_dir_at: Option<Location>,
    /// Sorted by id, on or off.
    pub rules: Vec<Arc<Rule>>,
    /// What the config says of other linters' rules, by `tool/rule` or `tool/*`.
    pub imported: Vec<Rule>,
    pub gate: Gate,
}

impl Project {
    /// `config` stands in for the folder's own.
    pub fn load(files: &dyn Files, root: &str, config: Option<Arc<Document>>) -> Result<Self, Vec<Problem>> {
        Self::load_some(files, root, config, None, &mut Settings::default())
    }

    /// With `only`, leaves out the other built-in rules, unless the config names them. What it reads goes into `record`,
    /// even if it then fails.
    pub fn load_some(
        files: &dyn Files,
        root: &str,
        config: Option<Arc<Document>>,
        only: Option<&str>,
        record: &mut Settings,
    ) -> Result<Self, Vec<Problem>> {
        let one = |problem| vec![problem];
        let layers = layers::of(files, root, config, record).map_err(one)?;
        let mut config = inherit(&layers).map_err(one)?;
        let is_needed =
            |id: &str| only.is_none_or(|it| it == id) || layers.iter().any(|it| it.config.text.contains(id));
        let built_in = (BUILT_IN.iter().filter(|it| is_needed(it.id)))
            .map(|it| (it.id, (Document::new(format!("<built in>/{}.toml", it.id), it.text), None)));
        let written = layers
            .iter()
            .flat_map(|layer| layer.rules.iter().map(|(id, file)| (&**id, (Arc::clone(file), Some(&layer.origin)))));
        let sources: BTreeMap<&str, _> = built_in.chain(written).collect();

        let mut settings: BTreeMap<_, _> = std::mem::take(&mut config.rules).into_iter().collect();
        let (mut rules, mut problems) = (Vec::new(), Vec::new());
        let record = RefCell::new(record);
        let read = |typed: &str| record.borrow_mut().read(files, &paths::resolve(root, typed), Role::Input);
        for (&id, (file, origin)) in &sources {
            match Rule::new(id, file, *origin, settings.remove(id), &read, only == Some(id)) {
                Ok(mut rule) => {
                    // A rule for messages reads files only if it says which.
                    if config.gate.rules.iter().any(|(listed, _)| listed.rule == id) {
                        rule.scope.include.get_or_insert_default();
                    }
                    rule.scope.reach = rule.scope.reach.or(config.reach);
                    rules.push(Arc::new(rule));
                }
                Err(problem) => problems.push(problem),
            }
        }
        let (imported, settings): (Vec<_>, Vec<_>) = settings.into_iter().partition(|(id, _)| id.contains('/'));
        let imported = imported
            .into_iter()
            .map(|(id, table)| Rule::imported(&id, Some(table)))
            .collect::<Result<_, _>>()
            .map_err(one)?;
        problems.extend(
            settings.into_iter().map(|(id, table)| crate::rule::unknown(&id, sources.keys().copied()).at(table.at)),
        );
        if !problems.is_empty() {
            return Err(problems);
        }
        let project = Self { rules, imported, ..Self::without_rules(root, &layers, config) };
        project.check_gate().map_err(one)?;
        Ok(project)
    }

    pub fn with_only(
        files: &dyn Files,
        root: &str,
        config: Option<Arc<Document>>,
        rule: &Arc<Rule>,
        record: &mut Settings,
    ) -> Result<Self, Problem> {
        let layers = layers::of(files, root, config, record)?;
        Ok(Self { rules: vec![Arc::clone(rule)], ..Self::without_rules(root, &layers, inherit(&layers)?) })
    }

    fn without_rules(root: &str, layers: &[Layer], config: Config) -> Self {
        let inherited = layers.iter().filter(|it| it.origin != Origin::Own);
        Self {
            root: root.to_owned(),
            config: layers.last().map(|own| Arc::clone(&own.config)),
            extended: config.extends.map(|_| inherited.map(|it| it.folder.clone()).collect()),
            exclude: config.exclude,
            rules_dir: paths::join(root, &config.rules_dir),
            registers_dir: paths::join(root, &config.registers_dir),
            rules_dir_at: config.rules_dir_at,
            rules: Vec::new(),
            imported: Vec::new(),
            gate: config.gate,
        }
    }

    fn check_gate(&self) -> Result<(), Problem> {
        for (listed, at) in &self.gate.rules {
            let rule = self.rule(&listed.rule).map_err(|unknown| unknown.at(at.clone()))?;
            if !matches!(rule.check(), Check::Wording(_)) || rule.is_switched_off {
                let message = format!("the gate cannot run {}", rule.id);
                return Err(Problem::new(message, "list only phrase rules that are not switched off").at(at.clone()));
            }
        }
        Ok(())
    }

    pub fn rule(&self, id: &str) -> Result<&Arc<Rule>, Problem> {
        self.rules
            .iter()
            .find(|rule| rule.id == id)
            .ok_or_else(|| crate::rule::unknown(id, self.rules.iter().map(|rule| rule.id.as_str())))
    }

    /// A path of the tree, from this project's folder.
    pub fn relative<'p>(&self, path: &'p str) -> &'p str {
        paths::inside(&self.root, path).unwrap_or(path)
    }

    /// Whether names and values are followed into a file of the tree. That is so for all that a run could judge.
    pub fn follows(&self, view: &View, path: &str) -> bool {
        let is_apart = |folder: &str| {
            paths::file_name(folder) == VENDOR
                || (view.has(folder, CONFIG_FILE)
                    && self.config.as_ref().is_none_or(|it| paths::parent(&it.path) != folder))
        };
        paths::inside(&self.root, path).is_some_and(|it| !self.exclude.matches(it) && !scripts::has_minified_name(it))
            && !paths::ancestors(path).filter(|it| it.len() > self.root.len()).any(is_apart)
    }

    /// The same for one rule. An ancestor's rule may name what a neighbouring package exports. Values are not followed there.
    pub fn follows_for(&self, rule: &Rule, view: &View, path: &str) -> bool {
        let is_beside = || match &rule.ancestor {
            Some(ancestor) if paths::inside(&self.root, path).is_none() => {
                let ancestor = paths::resolve(&self.root, &ancestor.rebase(""));
                (ancestor.starts_with("..") || paths::inside(&ancestor, path).is_some())
                    && !scripts::has_minified_name(path)
                    && !path.split('/').any(|it| it == VENDOR)
            }
            _ => false,
        };
        self.follows(view, path) || is_beside()
    }

    /// Its rules, and what the config says of other linters'.
    pub fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().map(|rule| &**rule).chain(&self.imported)
    }

    pub fn register_path(&self, id: &str) -> String {
        format!("{}/{}.toml", self.registers_dir, imported::file_stem(id))
    }

    /// Another linter's rule, under the longest name in the config that fits it.
    pub fn imported_rule(&self, id: &str) -> Result<Arc<Rule>, Problem> {
        let mut fitting: Vec<_> = self.imported.iter().filter(|it| is_like(&it.id, id)).collect();
        fitting.sort_by_key(|it| (it.id == id, it.id.len()));
        let mut rule = Rule::imported(id, None)?.with_settings_of(fitting.last().copied());
        // A closer table that is silent on this must not bring a secret to light.
        rule.secret = fitting.iter().rev().find_map(|it| it.secret).or(Some(sarif::finds_secrets(id)));
        Ok(Arc::new(rule))
    }

    pub fn missing_rules_dir(&self, files: &dyn Files) -> Option<Problem> {
        layers::missing_rules_dir(files, &self.rules_dir, self.rules_dir_at.as_ref())
    }

    pub fn extends(&self, other: &Self) -> bool {
        self.extended.iter().flatten().any(|it| *it == other.root)
    }
}

/// The last layer's config, with what it inherits from the others.
fn inherit(layers: &[Layer]) -> Result<Config<'_>, Problem> {
    let mut configs = layers.iter().map(|it| Config::parse_from(Some(&it.config), it.origin.clone()));
    let lowest = configs.next().unwrap_or_else(|| Config::parse(None))?;
    configs.try_fold(lowest, |lower, upper| upper?.over(lower))
}
