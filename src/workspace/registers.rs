//! The files in a project's folder of registers. Each is read at once, and parsed when its rule needs it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::project::Project;
use super::settings::{Role, Settings};
use crate::base::document::Document;
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::files::Files;
use crate::register::Register;
use crate::rule::{Rule, imported};

pub struct Registers {
    project: Arc<Project>,
    /// By path. An error if the folder cannot be listed.
    documents: Result<BTreeMap<String, Result<Arc<Document>>>>,
}

impl Registers {
    pub fn none(project: &Arc<Project>) -> Self {
        Self { project: Arc::clone(project), documents: Ok(BTreeMap::new()) }
    }

    pub fn read(files: &dyn Files, project: &Arc<Project>, record: &mut Settings) -> Self {
        let listed = record.list(files, &project.registers_dir);
        let mut read = |path: String| record.read(files, &path, Role::Register).transpose().map(|it| (path, it));
        let documents = listed.map(|all| all.into_iter().filter_map(&mut read).collect());
        Self { project: Arc::clone(project), documents }
    }

    /// The rule's register; an empty one if there is no file.
    pub fn of(&self, rule: &Rule) -> Result<Register> {
        let Some(document) = self.documents()?.get(&self.project.register_path(&rule.id)) else {
            return Ok(Register::default());
        };
        Register::parse(&document.clone()?, &|path, code| rule.matcher().respell(path, code))
    }

    /// Each register's path and text.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &Arc<Document>)> {
        self.documents.iter().flatten().filter_map(|(path, document)| Some((path.as_str(), document.as_ref().ok()?)))
    }

    /// The rules of other linters that have a register here.
    pub fn imported_ids(&self) -> Result<Vec<String>> {
        let stems = self.documents()?.keys().filter_map(|path| self.stem(path));
        Ok(stems.filter(|stem| stem.contains('/')).map(imported::id_of_stem).collect())
    }

    /// The project's rules, and those of other linters that have a register.
    pub fn rules(&self) -> Result<Vec<Arc<Rule>>> {
        let imported = self.imported_ids()?.into_iter().map(|id| self.project.imported_rule(&id));
        self.project.rules.iter().cloned().map(Ok).chain(imported).collect()
    }

    /// A register that no rule reads holds reasons that nothing checks.
    pub fn unclaimed(&self) -> Vec<Problem> {
        let problem_with = |(path, document): (&String, &Result<Arc<Document>>)| {
            let id = self.stem(path)?;
            if id.contains('/') {
                let proper = self.project.register_path(&imported::id_of_stem(id));
                let document =
                    document.as_ref().ok().filter(|it| proper != *path && crate::register::looks_like_one(&it.text))?;
                let problem = Problem::new("no rule reads a register of this name", format!("rename it to {proper}"));
                return Some(problem.at(document.at(0..0)));
            }
            let rule = self.project.rule(id);
            if rule.as_ref().is_ok_and(|rule| rule.is_on) {
                return None;
            }
            let document = match document {
                Ok(document) => document,
                Err(problem) => return Some(problem.clone()),
            };
            let problem = match rule {
                Ok(_) => Problem::new(
                    format!("this register's rule, {id}, is switched off"),
                    format!("switch it on under [rules.{id}] in seamlint.toml, or delete the register"),
                ),
                // Without a config, the folder may be somebody else's.
                Err(_) if self.project.config.is_none() && !crate::register::looks_like_one(&document.text) => {
                    return None;
                }
                Err(unknown) => Problem::new(
                    format!("this register's rule, {id}, is unknown"),
                    format!("restore the rule, or rename or delete the register; {}", unknown.help),
                ),
            };
            Some(problem.at(document.at(0..0)))
        };
        self.documents().map_or_else(|problem| vec![problem], |all| all.iter().filter_map(problem_with).collect())
    }

    fn documents(&self) -> Result<&BTreeMap<String, Result<Arc<Document>>>> {
        self.documents.as_ref().map_err(Clone::clone)
    }

    fn stem<'p>(&self, path: &'p str) -> Option<&'p str> {
        paths::inside(&self.project.registers_dir, path)?.strip_suffix(".toml")
    }
}
