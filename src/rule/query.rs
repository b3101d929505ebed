//! A search with no rule file, and the rule file that does the same.

use std::sync::Arc;

use toml_writer::ToTomlValue;

use super::{Rule, Severity};
use crate::base::document::Document;
use crate::base::escape::{defused, printable, printable_json};
use crate::base::globs::Origin;
use crate::base::problem::{Problem, Result};
use crate::lang::Language;

pub const ID: &str = "find";

#[derive(Clone)]
pub enum Sought {
    Calls(Vec<String>),
    Pattern(String),
    Regex(String),
}

#[derive(Clone)]
pub struct Query {
    pub sought: Sought,
    /// For a regex, none means every file.
    pub languages: Vec<Language>,
    pub include: Vec<String>,
}

impl Query {
    /// With no `languages`, it is for each one that it makes sense in.
    pub fn new(sought: Sought, languages: &[Language]) -> Self {
        let is_regex = matches!(sought, Sought::Regex(_));
        let include = Vec::from_iter(is_regex.then(|| "**".to_owned()));
        let query = Self { sought, languages: languages.to_vec(), include };
        if is_regex || !languages.is_empty() {
            return query;
        }
        let code = Language::ALL.into_iter().filter(|it| it.has_facts());
        let only = |language| Self { languages: vec![language], ..query.clone() };
        let fitting: Vec<_> = code.clone().filter(|&it| only(it).compile(None).is_ok()).collect();
        Self { languages: if fitting.is_empty() { code.collect() } else { fitting }, ..query }
    }

    pub fn rule(&self, severity: Severity) -> Result<Rule> {
        let rule = self.compile(None).map_err(|it| {
            let help = if matches!(self.sought, Sought::Pattern(_)) {
                "correct it, and put it in single quotes"
            } else {
                &it.help
            };
            Problem::new(it.message, help)
        })?;
        Ok(Rule { is_query: true, severity, ..rule })
    }

    /// The rule file. Its example is the first of `samples`, or of the query's own names, that it can be shown to flag.
    pub fn rule_file(&self, samples: &[String]) -> String {
        let calls = if let Sought::Calls(names) = &self.sought { &names[..] } else { &[] };
        let examples = samples.iter().map(|it| (String::new(), it.clone())).chain(calls.iter().map(|it| call_of(it)));
        let mut whole_files = examples.flat_map(|(import, code)| {
            [code.clone(), format!("fn f() {{ {code}; }}"), format!("package a\n{import}func f() {{ {code} }}\n")]
        });
        let is_flagged = |example: &String| self.compile(Some(example)).is_ok_and(|it| it.failed_examples().is_empty());
        self.text(whole_files.find(is_flagged).as_deref())
    }

    fn compile(&self, example: Option<&str>) -> Result<Rule> {
        let file: Arc<Document> = Document::new("<the query>", &*self.text(example));
        Rule::new(ID, &file, Some(&Origin::Own), None, &|_| Ok(None), true)
    }

    fn text(&self, example: Option<&str>) -> String {
        let (kind, key, value, message): (_, _, String, _) = match &self.sought {
            Sought::Calls(names) => ("call", "calls", names.to_toml_value(), format!("{} is used", names.join(" or "))),
            Sought::Pattern(code) => ("pattern", "pattern", quoted(code), format!("this matches {code}")),
            Sought::Regex(regex) => ("text", "regex", quoted(regex), format!("this matches {regex}")),
        };
        let list = |key: &str, items: Vec<&str>| {
            (!items.is_empty()).then(|| {
                format!(
                    "{key} = {}",
                    format_args!("[{}]", Vec::from_iter(items.iter().map(|it| quoted(it))).join(", "))
                )
            })
        };
        let lines = [
            Some(format!("kind = \"{kind}\"")),
            list("languages", self.languages.iter().map(|it| it.name()).collect()),
            Some(format!("message = {}", quoted(&message))),
            list("include", self.include.iter().map(String::as_str).collect()),
            Some(format!("{key} = {value}\n\n[examples]")),
            list("flagged", Vec::from_iter(example))
                .or(Some("# Add a whole file that the rule must flag.\nflagged = []".to_owned())),
        ];
        lines.into_iter().flatten().map(|it| it + "\n").collect()
    }
}

/// A TOML string that printing leaves as it is. Output defuses what a CI runner or a terminal would act on.
fn quoted(text: &str) -> String {
    let usual = text.to_toml_value();
    if usual.lines().all(|it| defused(&printable(it)) == it) {
        usual
    } else {
        printable_json(&serde_json::Value::from(text).to_string())
    }
}

/// A call of the name, and the import that it needs in Go: `exec.Command()` for `os/exec.Command`.
fn call_of(name: &str) -> (String, String) {
    let name = name.replace('*', "x");
    let short = name.rsplit('/').next().unwrap_or(&name);
    let package = short.find('.').map_or("", |end| &name[..name.len() - short.len() + end]);
    let import = if package.is_empty() { String::new() } else { format!("import \"{package}\"\n") };
    (import, format!("{}{short}()", if short.starts_with('.') { "x" } else { "" }))
}
