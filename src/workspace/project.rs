//! A folder that is judged under one config: its rules, and where its registers are.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::settings::{Role, Settings};
use crate::base::document::{Document, Location};
use crate::base::globs::Globs;
use crate::base::paths;
use crate::base::problem::Problem;
use crate::base::text::suggest;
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
        Self::load_some(files, root, config, &|_| true, &mut Settings::default())
    }

    /// Leaves out the built-in rules that are neither wanted nor named in the config. What it reads goes into `record`,
    /// even if it then fails.
    pub fn load_some(
        files: &dyn Files,
        root: &str,
        config: Option<Arc<Document>>,
        is_wanted: &dyn Fn(&str) -> bool,
        record: &mut Settings,
    ) -> Result<Self, Vec<Problem>> {
        let one = |problem| vec![problem];
        let document = record.read_config(files, root, config).map_err(one)?;
        let config = Config::parse(document.as_ref()).map_err(one)?;
        record.note_folders(root, &config, document.is_some());
        let rules_dir = paths::join(root, &config.rules_dir);
        let built_in =
            |&(id, text): &(&str, &str)| (id.to_owned(), (Document::new(format!("<built in>/{id}.toml"), text), true));
        let mut sources: BTreeMap<_, _> = BUILT_IN
            .iter()
            .filter(|(id, _)| is_wanted(id) || document.as_ref().is_some_and(|it| it.text.contains(id)))
            .map(built_in)
            .collect();
        // Without a config, a `rules` folder is somebody else's.
        if document.is_some() {
            sources.extend(
                project_rules(files, &rules_dir, record)
                    .map_err(one)?
                    .into_iter()
                    .map(|(id, file)| (id, (file, false))),
            );
        }

        let mut settings: BTreeMap<_, _> = config.rules.into_iter().collect();
        let (mut rules, mut problems) = (Vec::new(), Vec::new());
        let record = RefCell::new(record);
        let read = |typed: &str| {
            let is_absolute = std::path::Path::new(typed).is_absolute();
            let path = if is_absolute { typed.to_owned() } else { paths::tidy(&paths::join(root, typed)) };
            record.borrow_mut().read(files, &path, Role::Input)
        };
        for (id, (file, is_built_in)) in &sources {
            match Rule::new(id, file, *is_built_in, settings.remove(id), &read) {
                Ok(mut rule) => {
                    // A rule for messages reads files only if it says which.
                    if config.gate.rules.iter().any(|(listed, _)| listed.rule == *id) {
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
        problems.extend(settings.into_iter().map(|(id, table)| {
            Problem::new(format!("there is no rule `{id}`"), suggest(&id, sources.keys().map(String::as_str)))
                .at(table.at)
        }));
        if !problems.is_empty() {
            return Err(problems);
        }
        let (exclude, registers_dir) = (config.exclude, paths::join(root, &config.registers_dir));
        let project = Self {
            root: root.to_owned(),
            config: document.clone(),
            exclude,
            rules_dir,
            rules_dir_at: config.rules_dir_at,
            registers_dir,
            rules,
            imported,
            gate: config.gate,
        };
        project.check_gate().map_err(one)?;
        Ok(project)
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
        self.rules.iter().find(|rule| rule.id == id).ok_or_else(|| {
            Problem::new(
                format!("there is no rule `{id}`"),
                suggest(id, self.rules.iter().map(|rule| rule.id.as_str())),
            )
        })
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

    /// A misspelt `rules-dir` would drop every rule in silence.
    pub fn missing_rules_dir(&self, files: &dyn Files) -> Option<Problem> {
        let at = self.rules_dir_at.clone().filter(|_| matches!(files.kind(&self.rules_dir), Ok(None)))?;
        Some(
            Problem::new(
                format!("there is no folder {}", self.rules_dir),
                "correct `rules-dir`, or create the folder with a file in it",
            )
            .at(at),
        )
    }
}

/// Each rule file's id and text.
fn project_rules(
    files: &dyn Files,
    folder: &str,
    record: &mut Settings,
) -> Result<BTreeMap<String, Arc<Document>>, Problem> {
    let mut rules = BTreeMap::new();
    for path in record.list(files, folder)? {
        let Some(file) = record.read(files, &path, Role::Rule)? else { continue };
        let id = paths::file_name(&path).trim_end_matches(".toml");
        if let Some(first) = rules.insert(id.to_owned(), Arc::clone(&file)) {
            return Err(Problem::new(format!("{} is also the rule {id}", first.path), "rename one of the two files")
                .at(file.at(0..0)));
        }
    }
    Ok(rules)
}
