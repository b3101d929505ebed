//! A rule: its file's words and matcher, with the project's settings applied.

mod built_in;
mod examples;
pub mod imported;
mod manual;
pub mod query;
mod scope;
mod seam;
mod self_test;
pub mod spec;
mod stand_ins;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::LazyLock;

pub use built_in::BUILT_IN;
pub use examples::{Examples, Lists as ExampleLists};
pub use scope::Scope;
pub use spec::Severity;
use stand_ins::{Broken, Reported};

use crate::base::document::{Document, Location};
use crate::base::globs::Origin;
use crate::base::problem::{Problem, Result};
use crate::base::regexes;
use crate::base::toml_file::Table;
use crate::base::wildcard::{expand_braces, too_many_alternatives};
use crate::check::{Check, Matcher, ReadFile, Recipe, RuleKind, by_path, is_malformed};
use crate::lang::Language;
use crate::register::verdict::Policy;

pub struct Rule {
    pub id: String,
    /// `None` for another linter's rule.
    pub kind: Option<RuleKind>,
    pub is_built_in: bool,
    /// Whether `find` made it, so that it has no examples and no register.
    pub is_query: bool,
    /// Whose its file is.
    pub origin: Origin,
    /// The highest folder above the project that has written its file or one of its settings.
    pub ancestor: Option<Origin>,
    /// Whether it runs when no rule is named on the command line.
    pub is_on: bool,
    /// Whether the config says `enabled = false`.
    pub is_switched_off: bool,
    pub message: String,
    pub why: Option<String>,
    pub explanation: Option<String>,
    advice: BTreeMap<Language, String>,
    /// The project's own cure.
    pub cure: Option<String>,
    pub severity: Severity,
    pub scope: Scope,
    pub policy: Policy,
    /// Most runs never use most built-in rules, so those are compiled when they are first needed.
    check: LazyLock<Check, Box<dyn FnOnce() -> Check + Send>>,
    pub examples: Examples,
    /// The rule's table in the config, else its file.
    pub at: Location,
    pub file: Arc<Document>,
    /// All of its table in the config.
    pub stated: toml::Table,
    /// `None` if neither its file nor the config says.
    pub secret: Option<bool>,
    /// Faults that are only warnings, since version 1 allows them.
    pub flaws: Vec<Problem>,
}

impl Rule {
    /// `origin` is `None` for a built-in rule. `settings` is its table in the config, if it has one.
    /// Without that, a built-in rule is compiled when it is first needed, unless it `will_run`.
    pub fn new(
        id: &str,
        file: &Arc<Document>,
        origin: Option<&Origin>,
        settings: Option<Table>,
        read: ReadFile,
        will_run: bool,
    ) -> Result<Self> {
        let (is_built_in, is_named) = (origin.is_none(), settings.is_some());
        let mut options = settings.unwrap_or_else(Table::empty);
        let mut fields = origin.map_or_else(|| built_in::fields(id, file), |it| Table::parse_from(file, it.clone()))?;
        let header: spec::Header = fields.take_fields()?;
        options.rewrite_from_above(|keys, text, origin| rebased(header.kind, keys, text, origin));
        let (whole, ancestor) = (options.clone().finish()?, Origin::highest(options.origins().chain(origin.cloned())));
        let (defaults, stated): (spec::Settings, spec::Settings) = (fields.take_fields()?, options.take_fields()?);
        let examples = Examples::take(&mut fields)?;
        fields.rewrite_from_above(|keys, text, origin| rebased(header.kind, keys, text, origin));
        let is_on_by_default = defaults.enabled.unwrap_or(header.on_by_default || !is_built_in);
        let mut rule = Self {
            kind: Some(header.kind),
            is_built_in,
            origin: origin.cloned().unwrap_or_default(),
            ancestor,
            is_on: stated.enabled.unwrap_or(is_named || is_on_by_default),
            at: if is_named { options.at.clone() } else { fields.at.clone() },
            stated: whole,
            message: header.message,
            why: header.why,
            explanation: header.explanation,
            advice: header.advice,
            examples,
            ..Self::with_settings(id, (&fields, &defaults), (&options, &stated))?
        };
        rule.scope.needs_include = header.needs_include || header.kind == RuleKind::Text;
        if rule.scope.reach.is_some() && header.kind != RuleKind::Flow {
            return Err(Problem::new(format!("rule {id} follows no values, so it has no `reach`"), "remove the key")
                .at(rule.at));
        }
        if let Some(part) = rule.scope.seam.texts().into_iter().find(|it| rule.is_textual() && it.contains('#')) {
            let message = format!("rule {id} reads text and knows no symbols, so `{part}` cannot be its seam");
            return Err(
                Problem::new(message, "name the whole file, or leave lines out with `except`").at(rule.at.clone())
            );
        }
        rule.check = if is_built_in && !is_named && !will_run {
            let file = Arc::clone(file);
            LazyLock::new(Box::new(move || {
                compile_alone(&file).unwrap_or_else(|problem| Check::Code(Box::new(Broken(problem))))
            }))
        } else {
            // Names are compiled only once a file needs them, which is too late for an error.
            let has_names = matches!(header.kind, RuleKind::Call | RuleKind::Flow | RuleKind::Import);
            let is_excessive = |text: &str| has_names && expand_braces(text).is_none();
            if let Some(at) = [&fields, &options].into_iter().find_map(|it| it.find_text("where", &is_excessive)) {
                return Err(too_many_alternatives().at(at));
            }
            let lists_names = matches!(header.kind, RuleKind::Call | RuleKind::Flow);
            let tables =
                [&options, &fields].into_iter().filter(|it| lists_names && it.place_of("destination").is_none());
            rule.flaws.extend(tables.filter_map(|it| it.find_text("where", &is_malformed)).map(|at| {
                let help =
                    "write the name alone, as in `Date` or `fs.{read,write}File`, with no `new` and no arguments";
                Problem::new(format!("rule {id} has a name that no code can have"), help).at(at)
            }));
            let (at, languages) = (fields.at.clone(), &header.languages);
            let check = header.kind.compile(Recipe {
                fields,
                options,
                languages,
                read,
                is_built_in,
                flaws: &mut rule.flaws,
            })?;
            rule.flaws.extend(unread_language(id, &check, languages).map(|it| it.at(at)));
            LazyLock::new(Box::new(|| check))
        };
        Ok(rule)
    }

    /// A rule that finds nothing, with the config's settings laid over those of its file.
    fn with_settings(id: &str, file: (&Table, &spec::Settings), config: (&Table, &spec::Settings)) -> Result<Self> {
        let (defaults, stated) = (file.1, config.1);
        let sanctionable = [config, file].into_iter().find_map(|(table, settings)| {
            settings.sanctionable.as_ref().map(|pattern| regexes::compile(pattern.get_ref(), table.place(pattern)))
        });
        Ok(Self {
            id: id.to_owned(),
            kind: None,
            is_built_in: false,
            is_query: false,
            origin: Origin::Own,
            ancestor: None,
            is_on: stated.enabled != Some(false),
            is_switched_off: stated.enabled == Some(false),
            message: String::new(),
            why: None,
            explanation: None,
            advice: BTreeMap::new(),
            cure: stated.cure.clone().or(defaults.cure.clone()),
            severity: stated.severity.or(defaults.severity).unwrap_or_default(),
            policy: Policy {
                sanctionable: sanctionable.transpose()?,
                allows_sanctions: stated.allow_sanctions.or(defaults.allow_sanctions).unwrap_or(true),
                requires_owner: stated.require_owner.or(defaults.require_owner).unwrap_or(false),
                requires_expiry: stated.require_expiry.or(defaults.require_expiry).unwrap_or(false),
            },
            scope: Scope::new(file, config)?,
            check: LazyLock::new(Box::new(|| Check::Code(Box::new(Reported)))),
            examples: Examples::default(),
            at: config.0.at.clone(),
            file: Arc::clone(&file.0.at.document),
            stated: toml::Table::new(),
            secret: stated.secret.or(defaults.secret),
            flaws: Vec::new(),
        })
    }

    pub fn check(&self) -> &Check {
        &self.check
    }

    pub fn matcher(&self) -> &dyn Matcher {
        self.check.matcher()
    }

    /// Whether it reads bytes as they stand, whatever they are written in.
    pub fn is_textual(&self) -> bool {
        self.kind == Some(RuleKind::Text)
    }

    pub fn is_secret(&self) -> bool {
        self.secret == Some(true)
    }

    /// All the keys of its file.
    pub fn definition(&self) -> Result<toml::Table> {
        Table::parse(&self.file)?.finish()
    }

    /// What to do about a site in `path`: the cure that the project names, else one that was `found` in it, else the
    /// language's usual one.
    pub fn advice(&self, path: &str, found: Option<&String>) -> Option<String> {
        let usual = || {
            let language = Language::of_path(path)?;
            self.advice.get(&language).or_else(|| self.advice.get(&language.family())).cloned()
        };
        let seam = Vec::from_iter(self.scope.seam.texts()).join(" or ");
        let through_seam = || (!seam.is_empty()).then(|| format!("leave it to {seam}"));
        self.cure.as_ref().or(found).map(|cure| format!("use {cure}")).or_else(usual).or_else(through_seam)
    }
}

/// An option that holds a path from a folder above the project, rewritten to start at the project. Path patterns are
/// not among them: those keep their origin.
fn rebased(kind: RuleKind, keys: &[&str], text: &str, origin: &Origin) -> Option<String> {
    match (kind, keys) {
        (_, ["seam" | "sanctionable" | "use"]) => None,
        (RuleKind::Phrase, ["peers-file"]) => (!Path::new(text).is_absolute()).then(|| origin.rebase(text)),
        (RuleKind::Call | RuleKind::Flow, _) if !keys.iter().any(|it| ["where", "destination"].contains(it)) => {
            text.contains('#').then(|| rebased_names(text, origin))?
        }
        _ => None,
    }
}

/// One `path#symbol` may become several, which are written as alternatives.
fn rebased_names(text: &str, origin: &Origin) -> Option<String> {
    let rebased = |name: String| match by_path(&name) {
        Some((path, symbol)) => origin.rebase_wildcard(path).iter().map(|it| format!("{it}#{symbol}")).collect(),
        None => vec![name],
    };
    let names: Vec<_> = expand_braces(text)?.into_iter().flat_map(rebased).collect();
    Some(if let [name] = &*names { name.clone() } else { format!("{{{}}}", names.join(",")) })
}

fn unread_language(id: &str, check: &Check, listed: &[Language]) -> Option<Problem> {
    let Check::Code(matcher) = check else { return None };
    let name =
        listed.iter().find(|it| !it.extensions().iter().any(|ending| matcher.reads(&format!("_.{ending}"))))?.name();
    Some(Problem::new(
        format!("rule {id} lists {name}, and looks for nothing in it"),
        format!("remove it from `languages`, or add a [{name}] table if the rule's kind has those"),
    ))
}

/// The rule as its file has it, with none of a project's options.
fn compile_alone(file: &Arc<Document>) -> Result<Check> {
    let (header, fields) = kind_fields(file)?;
    header.kind.compile(Recipe {
        fields,
        options: Table::empty(),
        languages: &header.languages,
        read: &|_| Ok(None),
        is_built_in: true,
        flaws: &mut Vec::new(),
    })
}

/// A rule file's header, and the keys that belong to its kind.
fn kind_fields(file: &Arc<Document>) -> Result<(spec::Header, Table<'_>)> {
    let mut fields = Table::parse(file)?;
    let header = fields.take_fields()?;
    fields.take_fields::<spec::Settings>()?;
    Examples::take(&mut fields)?;
    Ok((header, fields))
}

/// For a folder that may be somebody else's. Every rule has these words, however it writes its examples.
pub fn looks_like_one(text: &str) -> bool {
    ["kind", "message", "examples", "flagged"].iter().all(|key| text.contains(key))
}

pub fn unknown<'k>(id: &str, known: impl Iterator<Item = &'k str>) -> Problem {
    Problem::new(format!("there is no rule `{id}`"), crate::base::text::suggest(id, known))
}
