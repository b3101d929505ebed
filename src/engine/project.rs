//! A folder that is judged under one config: its rules, and where its registers are.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::Request;
use crate::check::{Persona, Surroundings, is_like};
use crate::config::{self, Config, Gate};
use crate::globs::Globs;
use crate::location::{Document, Location};
use crate::problem::Problem;
use crate::register::Register;
use crate::rule::{BUILT_IN, Rule};
use crate::source::{Files, Targets, Walk, Walked};
use crate::text::suggest;
use crate::{import, paths};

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
    imported: Vec<Rule>,
    pub gate: Gate,
    /// The files that its rules' options name.
    pub inputs: Vec<String>,
}

impl Project {
    /// `config` stands in for the folder's own.
    pub fn load(
        files: &dyn Files,
        root: &str,
        config: Option<Arc<Document>>,
        persona: &Persona,
    ) -> Result<Self, Vec<Problem>> {
        Self::load_some(files, root, config, persona, &|_| true)
    }

    /// As [`Self::load`], without the built-in rules that are neither wanted nor named in the config.
    pub fn load_some(
        files: &dyn Files,
        root: &str,
        config: Option<Arc<Document>>,
        persona: &Persona,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Result<Self, Vec<Problem>> {
        let one = |problem| vec![problem];
        let document = match config {
            Some(given) => Some(given),
            None => files.document(&paths::join(root, config::FILE_NAME)).map_err(one)?,
        };
        let config = Config::parse(document.as_ref()).map_err(one)?;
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
            sources
                .extend(own_rules(files, &rules_dir).map_err(one)?.into_iter().map(|(id, file)| (id, (file, false))));
        }

        let mut settings: BTreeMap<_, _> = config.rules.into_iter().collect();
        let (mut rules, mut problems) = (Vec::new(), Vec::new());
        let inputs = RefCell::new(Vec::new());
        let read = |typed: &str| {
            let is_absolute = std::path::Path::new(typed).is_absolute();
            let path = if is_absolute { typed.to_owned() } else { paths::tidy(&paths::join(root, typed)) };
            inputs.borrow_mut().push(path.clone());
            files.document(&path)
        };
        for (id, (file, is_built_in)) in &sources {
            match Rule::new(id, file, *is_built_in, settings.remove(id), Surroundings { read: &read, persona }) {
                Ok(mut rule) => {
                    // A rule for messages reads files only if it says which.
                    if config.gate.rules.iter().any(|(listed, _)| listed.rule == *id) {
                        rule.scope.include.get_or_insert_default();
                    }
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
            inputs: inputs.into_inner(),
        };
        project.check_gate().map_err(one)?;
        Ok(project)
    }

    fn check_gate(&self) -> Result<(), Problem> {
        for (listed, at) in &self.gate.rules {
            let rule = self.rule(&listed.rule).map_err(|unknown| unknown.at(at.clone()))?;
            if rule.matcher.phrases().is_none() || rule.is_switched_off {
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

    pub fn register_path(&self, id: &str) -> String {
        format!("{}/{}.toml", self.registers_dir, import::file_stem(id))
    }

    /// Another linter's rule, under the longest name in the config that fits it.
    pub fn imported_rule(&self, id: &str) -> Result<Arc<Rule>, Problem> {
        let configured =
            self.imported.iter().filter(|it| is_like(&it.id, id)).max_by_key(|it| (it.id == id, it.id.len()));
        Ok(Arc::new(Rule::imported(id, None)?.with_settings_of(configured)))
    }

    /// The rules of other linters that have a register here.
    pub fn imported_ids(&self, files: &dyn Files) -> Result<Vec<String>, Problem> {
        let registers = files.toml_files(&self.registers_dir)?;
        let stems = registers.iter().filter_map(|path| self.register_stem(path));
        Ok(stems.filter(|stem| stem.contains('/')).map(import::id_of_stem).collect())
    }

    fn register_stem<'p>(&self, path: &'p str) -> Option<&'p str> {
        paths::inside(&self.registers_dir, path)?.strip_suffix(".toml")
    }

    /// Visits the wanted files among `targets`, but never the project's own config, rules or registers.
    pub(super) fn walk(
        &self,
        files: &dyn Files,
        request: &Request,
        targets: &Targets,
        is_wanted: impl Fn(&str) -> bool + Sync,
        visit: impl Fn(&str) + Sync,
    ) -> Walked {
        let walk = Walk {
            files,
            root: &self.root,
            targets,
            exclude: &self.exclude,
            own_config: request.config.as_ref().map(|config| config.path.as_str()),
            is_wanted: &|path| is_wanted(path) && !self.is_own_file(path),
            visit: &visit,
        };
        walk.run()
    }

    /// Its own rules, and those of other linters that have a register.
    pub fn rules_with_imported(&self, files: &dyn Files) -> Result<Vec<Arc<Rule>>, Problem> {
        self.rules
            .iter()
            .cloned()
            .map(Ok)
            .chain(self.imported_ids(files)?.iter().map(|id| self.imported_rule(id)))
            .collect()
    }

    /// The rule's register; an empty one if there is no file.
    pub fn register(&self, files: &dyn Files, rule: &Rule) -> Result<Register, Problem> {
        let document = files.document(&self.register_path(&rule.id))?;
        document.map_or_else(
            || Ok(Register::default()),
            |it| Register::parse(&it, &|path, code| rule.matcher.respell(path, code)),
        )
    }

    /// Whether the file is the config, a rule or a register, which are never findings.
    pub fn is_own_file(&self, path: &str) -> bool {
        let is_in = |folder| paths::inside(folder, path).is_some();
        let is_config =
            paths::file_name(path) == config::FILE_NAME || self.config.as_ref().is_some_and(|it| it.path == path);
        is_config
            || (path.ends_with(".toml")
                && (is_in(&self.registers_dir) || (self.config.is_some() && is_in(&self.rules_dir))))
    }

    /// A misspelt `rules-dir` would drop every rule in silence.
    pub(super) fn missing_rules_dir(&self, files: &dyn Files) -> Option<Problem> {
        let at = self.rules_dir_at.clone().filter(|_| matches!(files.kind(&self.rules_dir), Ok(None)))?;
        Some(
            Problem::new(
                format!("there is no folder {}", self.rules_dir),
                "correct `rules-dir`, or create the folder with a file in it",
            )
            .at(at),
        )
    }

    /// A register that no rule reads holds reasons that nothing checks.
    pub(super) fn unclaimed_registers(&self, files: &dyn Files) -> Vec<Problem> {
        let problem_with = |path: &String| {
            let id = self.register_stem(path).filter(|id| !id.contains('/'))?;
            let rule = self.rule(id);
            if rule.as_ref().is_ok_and(|rule| rule.is_on) {
                return None;
            }
            let document = match files.document(path) {
                Ok(document) => document?,
                Err(problem) => return Some(problem),
            };
            let problem = match rule {
                Ok(_) => Problem::new(
                    format!("this register's rule, {id}, is switched off"),
                    format!("switch it on under [rules.{id}] in seamlint.toml, or delete the register"),
                ),
                // Without a config, the folder may be somebody else's.
                Err(_) if self.config.is_none() && !document.text.contains("[[sanction]]") => return None,
                Err(unknown) => Problem::new(
                    format!("this register's rule, {id}, is unknown"),
                    format!("restore the rule, or rename or delete the register; {}", unknown.help),
                ),
            };
            Some(problem.at(document.at(0..0)))
        };
        files
            .toml_files(&self.registers_dir)
            .map_or_else(|problem| vec![problem], |all| all.iter().filter_map(problem_with).collect())
    }
}

/// Each rule file's id and text.
fn own_rules(files: &dyn Files, folder: &str) -> Result<BTreeMap<String, Arc<Document>>, Problem> {
    let mut rules = BTreeMap::new();
    for path in files.toml_files(folder)? {
        let Some(file) = files.document(&path)? else { continue };
        let id = paths::file_name(&path).trim_end_matches(".toml");
        if let Some(first) = rules.insert(id.to_owned(), Arc::clone(&file)) {
            return Err(Problem::new(format!("{} is also the rule {id}", first.path), "rename one of the two files")
                .at(file.at(0..0)));
        }
    }
    Ok(rules)
}
