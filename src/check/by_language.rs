//! The part of a rule that differs by language: a table for each, or one at the top for all that are listed.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;

use crate::base::document::Location;
use crate::base::problem::{Problem, Result};
use crate::base::toml_file::Table;
use crate::lang::Language;

/// Each language's part, and where it is written. TypeScript has JavaScript's unless it has its own.
pub fn take<T: DeserializeOwned + Clone>(
    fields: &mut Table,
    listed: &[Language],
    flaws: &mut Vec<Problem>,
) -> Result<Vec<(Language, T, Location)>> {
    let before: Vec<_> = fields.keys().filter_map(|key| Some((key.to_owned(), fields.place_of(key)?))).collect();
    let shared: T = fields.take_fields()?;
    let shared_at =
        before.into_iter().filter(|(key, _)| fields.place_of(key).is_none()).map(|(_, at)| at).min_by_key(|at| at.span);
    let mut tables = Vec::new();
    for language in Language::ALL {
        if let Some(table) = fields.take_table(language.name())? {
            tables.push((language, table.at.clone(), table.finish::<T>()?));
        }
    }
    if let Some(at) = shared_at.clone().filter(|_| listed.is_empty()) {
        return Err(Problem::new(
            "this rule does not say which languages it is for",
            "add a line such as languages = [\"javascript\", \"typescript\"]",
        )
        .at(at));
    }
    let mut parts = Vec::new();
    for language in Language::ALL.into_iter().filter(|language| listed.is_empty() || listed.contains(language)) {
        let table = [language, language.family()]
            .into_iter()
            .find_map(|wanted| tables.iter().find(|(listed, ..)| *listed == wanted));
        match (table, &shared_at) {
            (Some((_, at, part)), _) => parts.push((language, part.clone(), at.clone())),
            (None, Some(at)) => parts.push((language, shared.clone(), at.clone())),
            (None, None) => {}
        }
    }
    if let Some(at) = shared_at.filter(|shared| parts.iter().all(|(.., at)| at.span != shared.span)) {
        let message = "a language's table replaces the keys at the top of a rule, so these are never used";
        flaws.push(Problem::new(message, "move them into each table").at(at));
    }
    Ok(parts)
}

/// Reports a key that is left over, which is likely a misspelt one, before saying that the rule is empty.
pub fn expect_some<T>(parts: &[T], fields: &Table, wanted: &str) -> Result<()> {
    fields.expect_no_more()?;
    if parts.is_empty() {
        return Err(
            Problem::new("this rule looks for nothing", format!("add `languages` and {wanted}")).at(fields.at.clone())
        );
    }
    Ok(())
}

/// An error if the language has no front end to resolve names with.
pub fn expect_facts(language: Language, at: &Location) -> Result<()> {
    if language.has_facts() {
        return Ok(());
    }
    Err(Problem::new(format!("only a pattern rule can read {}", language.name()), "use kind = \"pattern\" for it")
        .at(at.clone()))
}

pub fn schemas<T: JsonSchema>(generator: &mut SchemaGenerator) -> Vec<Schema> {
    let tables: serde_json::Map<_, _> =
        Language::ALL.iter().map(|it| (it.name().to_owned(), generator.subschema_for::<T>().to_value())).collect();
    vec![T::json_schema(generator), json_schema!({ "properties": tables })]
}

/// Each language's part as it is written, and what is made from it when the first file of that language is met.
pub struct Lazily<Written, Compiled>(Vec<(Language, Written, OnceLock<Compiled>)>);

impl<Written, Compiled> Lazily<Written, Compiled> {
    pub fn new(parts: Vec<(Language, Written, Location)>) -> Self {
        Self(parts.into_iter().map(|(language, written, _)| (language, written, OnceLock::new())).collect())
    }

    /// The same parts, with nothing made from them yet.
    pub fn afresh<Other>(&self) -> Lazily<&Written, Other> {
        Lazily(self.0.iter().map(|(language, written, _)| (*language, written, OnceLock::new())).collect())
    }

    pub fn reads(&self, path: &str) -> bool {
        self.part(path).is_some()
    }

    pub fn get(&self, path: &str, compile: impl FnOnce(Language, &Written) -> Compiled) -> Option<&Compiled> {
        self.part(path).map(|(language, written, compiled)| compiled.get_or_init(|| compile(*language, written)))
    }

    /// A rule for TypeScript alone still follows names into JavaScript.
    pub fn get_kin(&self, path: &str, compile: impl Fn(Language, &Written) -> Compiled) -> Option<&Compiled> {
        let family = Language::of_path(path)?.family();
        let (language, written, compiled) =
            self.part(path).or_else(|| self.0.iter().find(|it| it.0.family() == family))?;
        Some(compiled.get_or_init(|| compile(*language, written)))
    }

    /// Of each language that has been met, the `path#symbol` names that are for it and name nothing.
    pub fn missing_names(&self, missing: impl Fn(&Compiled) -> &Vec<String>) -> Vec<String> {
        let mut names = BTreeSet::new();
        for (language, _, compiled) in &self.0 {
            let is_own = |name: &&String| {
                name.split('#').next().and_then(Language::of_path).is_none_or(|it| it.family() == language.family())
            };
            names.extend(compiled.get().into_iter().flat_map(&missing).filter(is_own).cloned());
        }
        names.into_iter().collect()
    }

    fn part(&self, path: &str) -> Option<&(Language, Written, OnceLock<Compiled>)> {
        Language::readers_of(path).find_map(|language| self.0.iter().find(|(listed, ..)| *listed == language))
    }
}
