//! The `pattern` kind: ast-grep patterns and rule objects, and tree-sitter queries.

mod damage;
mod needs;
mod recursion;
mod search;

pub use search::Written;
use search::{Fit, Search};

use super::trigger::Prefilter;
use super::{FileMatcher, Input, Match, Recipe, by_language};
use crate::base::problem::{Problem, Result};
use crate::base::span::Span;
use crate::identity::region::WHOLE_FILE;
use crate::identity::{heading, symbol};
use crate::lang::Unreadable;
use crate::lang::facts::Facts;
use crate::lang::syntax::{Grammar, Syntax};

pub struct Patterns(Vec<Compiled>);

struct Compiled {
    grammar: Grammar,
    search: Search,
    prefilter: Prefilter,
    /// For the pieces of a damaged statement, which are in no order.
    words: Prefilter,
}

impl Patterns {
    pub fn compile(Recipe { mut fields, options, languages, flaws, .. }: Recipe) -> Result<Self> {
        let parts = by_language::take::<Written>(&mut fields, languages, flaws)?;
        by_language::expect_some(&parts, &fields, "a `pattern`")?;
        options.expect_no_more()?;
        let mut searches = Vec::new();
        for (language, written, at) in parts {
            if written.has_idle_keys() {
                let message = "`constraints` and `utils` do nothing beside a `query`";
                flaws.push(Problem::new(message, "use the query's own predicates, such as #match?").at(at.clone()));
            }
            let (compiled, failed): (Vec<_>, Vec<_>) = Grammar::of_language(language)
                .map(|it| (it, written.compile(it, Fit::Whole)))
                .partition(|(_, it)| it.is_ok());
            // A pattern with JSX fits only `.tsx`, and one with `<T>x` only `.ts`.
            if let (true, Some((_, Err(cause)))) = (compiled.is_empty(), failed.first()) {
                let help = "correct it, or give each language its own table; see docs/writing-rules.md";
                return Err(Problem::new(format!("this does not work for {}: {cause}", language.name()), help).at(at));
            }
            let partial = failed.into_iter().map(|(grammar, _)| (grammar, written.compile(grammar, Fit::InPart)));
            searches.extend(compiled.into_iter().chain(partial).filter_map(|(grammar, it)| {
                it.ok().map(|(search, trigger)| Compiled {
                    grammar,
                    search,
                    prefilter: Prefilter::new(&trigger),
                    words: Prefilter::new(&trigger.without_shapes()),
                })
            }));
        }
        Ok(Self(searches))
    }

    fn search(&self, path: &str) -> Option<&Compiled> {
        let grammar = Grammar::of_path(path)?;
        self.0.iter().find(|it| it.grammar == grammar)
    }
}

impl FileMatcher for Patterns {
    fn has_type(&self, path: &str) -> bool {
        self.search(path).is_some()
    }

    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        self.search(path).is_some_and(|it| it.prefilter.passes(bytes))
    }

    fn find(&self, input: &Input) -> std::result::Result<Vec<Match>, Unreadable> {
        let Some(Compiled { grammar, search, prefilter, words }) = self.search(input.path) else {
            return Ok(Vec::new());
        };
        let syntax = input.syntax(*grammar)?;
        let mut found = search.find(syntax, input.text);
        // The front end names the symbols, and knows whether the file or the grammar is at fault.
        let has_error = syntax.root().get_inner_node().has_error();
        let needs_facts = grammar.language.has_facts() && (has_error || !found.spans.is_empty());
        let facts = needs_facts.then(|| input.tree()).transpose()?.map(|tree| &tree.facts);
        let hiding_place = |syntax: &Syntax, spans: &[Span]| {
            damage::hiding_place(syntax.root().get_inner_node(), input.text, spans, words)
                .filter(|_| prefilter.passes(input.text.as_bytes()))
        };
        if let Some(first) = hiding_place(syntax, &found.spans) {
            let cause = "the grammar for patterns cannot read this part, and a match could be in it; reword it";
            let unreadable = |at| Unreadable { cause: cause.to_owned(), at: Some(at) };
            let respelled = grammar.parse_respelled(input.path, input.text).ok_or_else(|| unreadable(first))?;
            found = search.find(&respelled, input.text);
            hiding_place(&respelled, &found.spans).map_or(Ok(()), |at| Err(unreadable(at)))?;
        }
        let ends = facts.map(Facts::function_ends).unwrap_or_default();
        let site = |&span: &Span| {
            let symbol = facts
                .map_or_else(|| shell_function(syntax, input.text, span), |it| it.symbol_at(span).map(str::to_owned));
            let in_full = Match { span, symbol, code: input.code(span), ..Match::default() };
            let (symbol, code) = if found.root == Some(span) {
                (None, Some(WHOLE_FILE.to_owned()))
            } else {
                (in_full.symbol.clone(), heading::of(input.dialect(), input.text, span, &ends))
            };
            match code {
                Some(code) => {
                    Match { span, symbol, code, in_full: Some((in_full.symbol, in_full.code)), ..Match::default() }
                }
                None => in_full,
            }
        };
        Ok(found.spans.iter().map(site).collect())
    }
}

fn shell_function(syntax: &Syntax, text: &str, span: Span) -> Option<String> {
    let root = syntax.root().get_inner_node();
    let site = root.descendant_for_byte_range(span.range().start, span.range().end)?;
    let around =
        std::iter::successors(Some(root), |node| node.child_with_descendant(site).filter(|child| child != node));
    let names =
        around.filter(|node| node.kind() == "function_definition").filter_map(|node| node.child_by_field_name("name"));
    symbol::chain(&names.map(|name| Span::from(name.byte_range()).of(text)).collect::<Vec<_>>())
}
