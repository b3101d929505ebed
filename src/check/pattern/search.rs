//! One language's pattern, rule object or query, compiled.

use std::collections::BTreeMap;

use ast_grep_config::{DeserializeEnv, RuleCore, SerializableRuleCore};
use ast_grep_core::Language;
use ast_grep_core::matcher::Pattern;
use ast_grep_core::tree_sitter::LanguageExt;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tree_sitter::{Query, QueryCursor, StreamingIterator};

use super::needs;
use crate::base::span::Span;
use crate::base::text::{is_word_character, suggest};
use crate::check::trigger::Trigger;
use crate::lang::syntax::{Grammar, Syntax};

/// The keys of a rule object that hold another which must match too.
const RELATIONS: [&str; 4] = ["inside", "has", "precedes", "follows"];
const OTHER_KEYS: [&str; 11] =
    ["all", "any", "not", "pattern", "kind", "regex", "matches", "nthChild", "range", "stopBy", "field"];

/// What to look for in one language. At the top of the file, it is for every language that is listed.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PatternSearch")]
pub struct Written {
    /// An ast-grep pattern, such as `console.log($$$)`.
    pattern: Option<Value>,
    /// An ast-grep rule object. With `pattern`, both must match.
    rule: Option<Map<String, Value>>,
    /// A rule object for each metavariable.
    constraints: Option<Map<String, Value>>,
    /// Rule objects that `matches` refers to.
    utils: Option<Map<String, Value>>,
    /// A tree-sitter query. The site is its `@site` capture, else its widest.
    query: Option<String>,
}

pub enum Search {
    Rule(Box<RuleCore>),
    Query(Query),
}

/// How much of a rule object must suit the grammar.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Whole,
    /// It suits the language's other grammar, so a part that this one lacks just never matches: `jsx_element` in `.ts`.
    InPart,
}

impl Written {
    pub fn has_idle_keys(&self) -> bool {
        self.query.is_some() && (self.constraints.is_some() || self.utils.is_some())
    }

    /// The search, and what a file must hold for it to match.
    pub fn compile(&self, grammar: Grammar, fit: Fit) -> Result<(Search, Trigger), String> {
        match (&self.query, self.pattern.is_some() || self.rule.is_some()) {
            (Some(query), false) => compile_query(query, grammar),
            (None, true) => self.compile_rule(grammar, fit),
            _ => Err("give either `pattern` or `rule`, or else `query`".to_owned()),
        }
    }

    fn compile_rule(&self, grammar: Grammar, fit: Fit) -> Result<(Search, Trigger), String> {
        let parts = self
            .pattern
            .iter()
            .map(|pattern| json!({ "pattern": pattern }))
            .chain(self.rule.clone().map(Value::Object));
        let mut rule = json!({ "all": parts.collect::<Vec<_>>() });
        let (mut constraints, mut utils) = (self.constraints.clone(), self.utils.clone());
        let mut context = Context { grammar, fit, constraints: BTreeMap::new(), utils: BTreeMap::new() };
        // Twice, for one that refers to another. What lies deeper asks for no words.
        for _ in 0..2 {
            let triggers = |rules: &mut Option<Map<String, Value>>| -> Result<_, String> {
                rules.iter_mut().flatten().map(|(name, it)| Ok((name.clone(), prepare(it, &context)?))).collect()
            };
            context = Context { grammar, fit, constraints: triggers(&mut constraints)?, utils: triggers(&mut utils)? };
        }
        let trigger = prepare(&mut rule, &context)?;
        if let Some(name) = utils.as_ref().and_then(super::recursion::endless) {
            return Err(format!("the util `{name}` can lead back to itself on the same node, and would never end"));
        }
        if let Some(constraints) = constraints.as_mut().filter(|_| fit == Fit::InPart) {
            let left = json!([rule, utils]).to_string();
            constraints.retain(|name, _| left.contains(&format!("${name}")));
        }
        let whole = json!({ "rule": rule, "constraints": constraints, "utils": utils });
        let written: SerializableRuleCore = serde_json::from_value(whole).map_err(|error| error.to_string())?;
        let compiled = written.get_matcher(DeserializeEnv::new(grammar)).map_err(|error| root_cause(&error))?;
        if let Some(unknown) =
            constraints.iter().flat_map(Map::keys).find(|name| !compiled.defined_vars().contains(name.as_str()))
        {
            return Err(format!("`constraints` names {unknown}, and no pattern has ${unknown}"));
        }
        Ok((Search::Rule(Box::new(compiled)), trigger))
    }
}

fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

struct Context {
    grammar: Grammar,
    fit: Fit,
    /// What each constraint and util needs, by name.
    constraints: BTreeMap<String, Trigger>,
    utils: BTreeMap<String, Trigger>,
}

/// Checks a rule object's keys and patterns, and returns the words that any match needs.
fn prepare(rule: &mut Value, context: &Context) -> Result<Trigger, String> {
    if let Some(keys) = rule.as_object_mut().filter(|it| context.fit == Fit::InPart && is_foreign(it, context)) {
        keys.retain(|key, _| key == "stopBy");
        keys.insert("all".to_owned(), json!([{ "kind": "program" }, { "not": { "kind": "program" } }]));
        return Ok(Trigger::Any(Vec::new()));
    }
    let mut needed = Vec::new();
    for (key, value) in rule.as_object_mut().into_iter().flatten() {
        let mut each =
            || value.as_array_mut().into_iter().flatten().map(|it| prepare(it, context)).collect::<Result<Vec<_>, _>>();
        match key.as_str() {
            "pattern" => needed.insert(0, prepare_pattern(value, context)?),
            "regex" => {
                needed.extend(value.as_str().map(|it| Trigger::of_regex(it, |text| Trigger::of_texts(vec![text]))))
            }
            "matches" => needed.extend(value.as_str().and_then(|it| context.utils.get(it)).cloned()),
            "all" => needed.extend(each()?),
            "any" => needed.push(Trigger::Any(each()?)),
            "not" | "stopBy" => drop(prepare(value, context)?),
            key if RELATIONS.contains(&key) => needed.push(prepare(value, context)?),
            key if OTHER_KEYS.contains(&key) => {}
            unknown => {
                return Err(format!(
                    "unknown key `{unknown}`; {}",
                    suggest(unknown, RELATIONS.into_iter().chain(OTHER_KEYS))
                ));
            }
        }
    }
    Ok(Trigger::All(needed))
}

/// Whether the grammar lacks the object's own kind or pattern.
fn is_foreign(keys: &Map<String, Value>, context: &Context) -> bool {
    let kind = keys.get("kind").and_then(Value::as_str).filter(|it| it.chars().all(is_word_character));
    kind.is_some_and(|it| context.grammar.kind_to_id(it) == 0)
        || keys.get("pattern").is_some_and(|it| prepare_pattern(&mut it.clone(), context).is_err())
}

fn prepare_pattern(
    written: &mut Value,
    &Context { grammar, ref constraints, .. }: &Context,
) -> Result<Trigger, String> {
    let is_call =
        |text: &&str| text.split_once('(').is_some_and(|(name, _)| !name.contains(' ')) && text.ends_with(')');
    if let Some((call, context)) =
        written.as_str().filter(is_call).zip(grammar.language.profile().patterns.call_context)
    {
        *written = json!({ "context": context(call), "selector": "call_expression" });
    }
    let text =
        written.get("context").unwrap_or(written).as_str().ok_or("a pattern is a string, or a table with `context`")?;
    let pattern = match written.get("selector").and_then(Value::as_str) {
        Some(selector) => Pattern::contextual(text, selector, grammar),
        None => Pattern::try_new(text, grammar),
    };
    let pattern = pattern.map_err(|error| root_cause(&error))?;
    if pattern.has_error() {
        return Err(format!("`{text}` is not a whole piece of code"));
    }
    // A looser match need not have the pattern's words.
    if written.get("strictness").is_some() {
        return Ok(Trigger::All(Vec::new()));
    }
    Ok(needs::trigger(&pattern.node, grammar, constraints))
}

fn compile_query(text: &str, grammar: Grammar) -> Result<(Search, Trigger), String> {
    let query = Query::new(&grammar.get_ts_language(), text)
        .map_err(|error| crate::base::text::one_line(&error.to_string()))?;
    if let Some(unknown) = (0..query.pattern_count()).flat_map(|index| query.general_predicates(index)).next() {
        return Err(format!("the predicate #{} is not supported: use #eq?, #match? or #any-of?", unknown.operator));
    }
    if query.capture_names().is_empty() {
        return Err("the query captures nothing: mark the site with @site".to_owned());
    }
    // `(#eq? @name "text")` must hold, unless a part of the query is optional or there are several.
    let is_plain = query.pattern_count() == 1
        && !text.replace("eq?", "").replace("match?", "").contains(['[', '*', '?', '\\', ';']);
    let equals = text.split("(#eq?").skip(1).filter_map(|rest| rest.split(')').next()?.split('"').nth(1));
    Ok((Search::Query(query), Trigger::of_texts(equals.filter(|_| is_plain).collect())))
}

#[derive(Default)]
pub struct Found {
    /// Sorted.
    pub spans: Vec<Span>,
    /// The one that is the whole file.
    pub root: Option<Span>,
}

impl Search {
    pub fn find(&self, syntax: &Syntax, text: &str) -> Found {
        let (root, mut found) = (syntax.root().get_inner_node(), Found::default());
        let mut add = |node: tree_sitter::Node| {
            found.spans.push(node.byte_range().into());
            found.root = found.root.or((node == root).then(|| node.byte_range().into()));
        };
        match self {
            Self::Rule(rule) => syntax.root().find_all(&**rule).for_each(|it| add(it.get_inner_node())),
            Self::Query(query) => {
                let site = query.capture_index_for_name("site");
                QueryCursor::new().matches(query, root, text.as_bytes()).for_each(|it| {
                    let captured = it.captures().iter().filter(|it| site.is_none_or(|site| it.index == site));
                    captured.map(|it| it.node).max_by_key(|it| it.byte_range().len()).into_iter().for_each(&mut add);
                });
            }
        }
        found.spans.sort_unstable();
        found.spans.dedup();
        found
    }
}
