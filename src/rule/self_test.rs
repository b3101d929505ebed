//! Runs a rule on its own examples.

use super::examples::{Code, Example};
use super::{Rule, Scope, compile_alone, spec};
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::base::toml_file::Table;
use crate::check::{Bounds, Check, Depth, Findings, Input, Judge, RuleKind, Surroundings, Unknown, seen};
use crate::files::in_memory;
use crate::lang::{Arena, Language, Unreadable};
use crate::modules::Modules;
use std::collections::BTreeSet;

const MOST_NAMES_SHOWN: usize = 20;

const PLAIN_TEXT: &str = "example.txt";

/// Paths, each with its text.
type Tree<'e> = Vec<(String, &'e String)>;

impl Rule {
    /// Each way in which the rule disagrees with its examples. They run without the project's options.
    pub fn failed_examples(&self) -> Vec<Problem> {
        let (check, scope) = match compile_alone(&self.file).and_then(|check| Ok((check, self.own_scope()?))) {
            Ok(alone) => alone,
            Err(problem) => return vec![problem],
        };
        let mut problems: Vec<_> = self.examples.0.iter().filter_map(|it| it.failure(self, &check, &scope)).collect();
        if !self.examples.0.iter().any(|example| example.is_flagged) {
            let help = "add one under [examples], as flagged = ['...']: it proves that the rule still matches";
            problems
                .push(Problem::new(format!("rule {} has no flagged example", self.id), help).at(self.file.at(0..0)));
        }
        problems
    }

    /// A warning for each language in which no flagged example has a site, as a slip in its table would go unseen.
    pub fn unproven_languages(&self) -> Vec<Problem> {
        let is_by_language = matches!(self.kind, Some(RuleKind::Call | RuleKind::Flow | RuleKind::Pattern));
        let Some(check) = compile_alone(&self.file).ok().filter(|_| is_by_language) else { return Vec::new() };
        let flagged = self.examples.0.iter().filter(|it| it.is_flagged).flat_map(|it| it.trees(&check));
        let matched = flagged.filter(|it| matches!(is_matched(&check, &Scope::default(), it), Some(Ok(true))));
        let mut seen: BTreeSet<_> =
            matched.flatten().filter_map(|it| Language::of_path(&it.0)).map(Language::family).collect();
        let read = Language::ALL.into_iter().filter(|it| check.matcher().reads(&it.some_file()));
        let warning = |language: Language| {
            let help = format!("add one under [examples.{}]", language.name());
            Problem::new(format!("no flagged example proves rule {} in {}", self.id, language.name()), help)
                .at(self.file.at(0..0))
        };
        read.filter(|it| seen.insert(it.family())).map(warning).collect()
    }

    fn own_scope(&self) -> Result<Scope> {
        let mut fields = Table::parse(&self.file)?;
        let settings: spec::Settings = fields.take_fields()?;
        Scope::new((&fields, &settings), (&Table::empty(), &spec::Settings::default()))
    }
}

impl Example {
    fn failure(&self, rule: &Rule, check: &Check, scope: &Scope) -> Option<Problem> {
        let id = &rule.id;
        let is_tree = matches!(self.code, Code::Tree(_));
        let outcome = |files: &Tree| {
            if !is_tree {
                return is_matched(check, &Scope::default(), files);
            }
            let everywhere = Scope { seam: scope.seam.clone(), ..Scope::default() };
            is_matched(check, scope, files).or_else(|| is_matched(check, &everywhere, files))
        };
        let outcomes: Vec<_> = self.trees(check).iter().filter_map(outcome).collect();
        let problem = match (outcomes.iter().flatten().max(), outcomes.first()) {
            (Some(&is_matched), _) if is_matched == self.is_flagged => return None,
            (None, None) if is_tree && !self.is_flagged => return None,
            (Some(false), _) if !is_tree && matches!(check, Check::Imports(_)) => Problem::new(
                format!("rule {id} missed a flagged example"),
                r#"give the example each file that it imports: { "src/ui/a.ts" = 'import "../db/b";', "src/db/b.ts" = "" }"#,
            ),
            (Some(false), _) => {
                let seen = matches!(rule.kind, Some(RuleKind::Call | RuleKind::Flow)).then(|| self.names_seen(check));
                let help = match seen.map(|it| it.join(", ")).as_deref() {
                    Some("") => "no call or read in it has a name; correct the example".to_owned(),
                    Some(names) => format!("the names in it are {names}; widen the rule, or correct the example"),
                    None if rule.kind == Some(RuleKind::Pattern) => {
                        "widen the rule, or correct the example; `seamlint inspect --tree FILE` shows its nodes"
                            .to_owned()
                    }
                    None => "widen the rule, or correct the example".to_owned(),
                };
                Problem::new(format!("rule {id} missed a flagged example"), help)
            }
            (Some(true), _) => Problem::new(
                format!("rule {id} is noisy: it matched a silent example"),
                "narrow the rule, or correct the example",
            ),
            (None, Some(Err(error))) => Problem::new(
                format!("an example of rule {id} cannot be read: {}", error.cause),
                "make it a whole, valid file",
            ),
            (None, _) if is_tree => Problem::new(
                format!("rule {id} reads no file of this example"),
                "give one a path and a language that the rule is for",
            ),
            (None, _) => {
                Problem::new(format!("rule {id} does not read this example's language"), "add the language to the rule")
            }
        };
        Some(problem.at(self.at.clone()))
    }

    /// Those of its calls and reads, in the first language that it is valid in.
    fn names_seen(&self, check: &Check) -> Vec<String> {
        let in_tree = |files: &Tree| {
            let modules = Modules::new(&in_memory(files.iter().map(|(path, text)| (path.as_str(), text.as_str()))), "");
            let around = Surroundings { modules: &modules, root: "", follows: &|_| true, scope: &Scope::default() };
            let read = files.iter().filter(|(path, _)| check.matcher().reads(path));
            let seen = read.filter_map(|(path, text)| {
                seen::in_file(&around, path, &Input::new(&Arena::default(), path, text)).ok()
            });
            BTreeSet::from_iter(seen.flatten().flat_map(|it| it.names))
        };
        self.trees(check)
            .iter()
            .map(in_tree)
            .find(|it| !it.is_empty())
            .into_iter()
            .flatten()
            .take(MOST_NAMES_SHOWN)
            .collect()
    }

    /// Each way in which it is tried.
    fn trees(&self, check: &Check) -> Vec<Tree<'_>> {
        match &self.code {
            Code::File(text) => self.paths(check).into_iter().map(|path| vec![(path, text)]).collect(),
            Code::Tree(files) => vec![files.iter().map(|(path, text)| (paths::tidy(path), text)).collect()],
        }
    }

    /// The names that an example of one file is tried under.
    fn paths(&self, check: &Check) -> Vec<String> {
        if self.language.is_none() && matches!(check, Check::Wording(_)) {
            return vec!["example.md".to_owned()];
        }
        if self.language.is_none() && check.matcher().reads(PLAIN_TEXT) {
            return vec![PLAIN_TEXT.to_owned()];
        }
        let languages = Language::ALL.into_iter().filter(|&language| self.language.is_none_or(|it| it == language));
        let extensions = languages.flat_map(|language| {
            language.extensions().iter().filter(move |&&it| it == language.extensions()[0] || it == "tsx")
        });
        let names = extensions.map(|it| format!("example.{it}"));
        let Check::Imports(imports) = check else { return names.collect() };
        let [importers, _] = imports.patterns();
        let places: Vec<_> =
            importers.iter().map(|it| paths::tidy(&it.text.replace('*', "example"))).chain([String::new()]).collect();
        let governed = |name: String| {
            places
                .iter()
                .flat_map(|it| [it.clone(), paths::join(it, &name)])
                .find(|it| imports.governs(it) && crate::lang::extension(it) == crate::lang::extension(&name))
        };
        names.filter_map(governed).collect()
    }
}

/// Whether the files hold a site; `None` if the rule reads none of them.
fn is_matched(
    check: &Check,
    scope: &Scope,
    files: &[(String, &String)],
) -> Option<std::result::Result<bool, Unreadable>> {
    let is_governed = |path: &str| !matches!(check, Check::Imports(imports) if !imports.governs(path));
    let judged: Vec<_> =
        files.iter().filter(|(path, _)| check.matcher().reads(path) && scope.has(path) && is_governed(path)).collect();
    judged.first()?;
    let modules = Modules::new(&in_memory(files.iter().map(|(path, text)| (path.as_str(), text.as_str()))), "");
    let around = Surroundings { modules: &modules, root: "", follows: &|_| true, scope };
    let judge = check.matcher().judge(&around);
    if let Judge::Linked(linked) = &judge {
        while linked.learns() {
            files.iter().for_each(|(path, text)| {
                drop(linked.leads(path, &Input::new(&Arena::default(), path, text), Depth::All))
            });
            if linked.settle().is_empty() {
                break;
            }
        }
    }
    let in_file = |(path, text): &&(String, &String)| {
        let arena = Arena::default();
        let input = Input::new(&arena, path, text);
        match &judge {
            Judge::Alone(matcher) if !matcher.may_match(path, text.as_bytes()) => {
                judge.find(path, &input, Depth::All).map(|_| Findings::default())
            }
            Judge::Alone(_) | Judge::Linked(_) => judge.find(path, &input, Depth::All),
            Judge::Imports(imports) => {
                let found = imports
                    .find(&around, &[(path.clone(), input.language.unwrap_or(Language::JavaScript))], &|_, _| true)
                    .files
                    .pop();
                found.unwrap_or(Ok(Findings::default())).map_err(|gap| Unreadable::because(&gap.cause))
            }
        }
    };
    let has_site = |file: &&(String, &String)| {
        let Findings { matches, doubts } = in_file(file)?;
        if let Some(Unknown::File { gap, .. }) =
            doubts.iter().map(|it| &it.about).find(|it| matches!(it, Unknown::File { .. }))
        {
            return Err(Unreadable::because(format!("{}: {}", gap.path, gap.cause)));
        }
        Ok(matches.iter().any(|it| !it.is_excused && !scope.is_seam(&file.0, it.symbol.as_deref())))
    };
    Some(judged.iter().try_fold(false, |found, file| Ok(has_site(file)? || found)))
}
