//! The `pattern` kind: ast-grep patterns and rule objects, and tree-sitter queries.

mod damage;
mod recursion;
mod search;

use search::Search;
pub use search::Written;

use super::trigger::Prefilter;
use super::{FileMatcher, Input, Match, Recipe, by_language};
use crate::base::problem::{Problem, Result};
use crate::base::span::Span;
use crate::identity::symbol;
use crate::lang::Unreadable;
use crate::lang::syntax::{Grammar, Syntax};

pub struct Patterns(Vec<(Grammar, Search, Prefilter)>);

impl Patterns {
    pub fn compile(Recipe { mut fields, options, languages, .. }: Recipe) -> Result<Self> {
        let parts = by_language::take::<Written>(&mut fields, languages)?;
        by_language::expect_some(&parts, &fields, "a `pattern`")?;
        options.expect_no_more()?;
        let mut searches = Vec::new();
        for (language, written, at) in parts {
            let (compiled, failed): (Vec<_>, Vec<_>) =
                Grammar::of_language(language).map(|it| (it, written.compile(it))).partition(|(_, it)| it.is_ok());
            // A pattern with JSX fits only `.tsx`, and one with `<T>x` only `.ts`.
            if let (true, Some((_, Err(cause)))) = (compiled.is_empty(), failed.first()) {
                let help = "correct it, or give each language its own table; see docs/writing-rules.md";
                return Err(Problem::new(format!("this does not work for {}: {cause}", language.name()), help).at(at));
            }
            searches.extend(compiled.into_iter().filter_map(|(grammar, it)| {
                it.ok().map(|(search, trigger)| (grammar, search, Prefilter::new(&trigger)))
            }));
        }
        Ok(Self(searches))
    }

    fn search(&self, path: &str) -> Option<&(Grammar, Search, Prefilter)> {
        let grammar = Grammar::of_path(path)?;
        self.0.iter().find(|(listed, ..)| *listed == grammar)
    }
}

impl FileMatcher for Patterns {
    fn has_type(&self, path: &str) -> bool {
        self.search(path).is_some()
    }

    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        self.search(path).is_some_and(|(.., prefilter)| prefilter.passes(bytes))
    }

    fn find(&self, input: &Input) -> std::result::Result<Vec<Match>, Unreadable> {
        let Some((grammar, search, prefilter)) = self.search(input.path) else { return Ok(Vec::new()) };
        let syntax = input.syntax(*grammar)?;
        let mut spans = search.spans(syntax, input.text);
        spans.sort_unstable();
        spans.dedup();
        let root = syntax.root().get_inner_node();
        // The front end names the symbols, and knows whether the file or the grammar is at fault.
        let needs_facts = grammar.language.has_facts() && (root.has_error() || !spans.is_empty());
        let facts = needs_facts.then(|| input.tree()).transpose()?.map(|tree| &tree.facts);
        if let Some(at) = damage::hiding_place(root, input.text, &spans, prefilter) {
            let cause =
                "the grammar for patterns cannot read this part, and a match could be in it; reword it".to_owned();
            return Err(Unreadable { cause, at: Some(at) });
        }
        let symbol = |span| {
            facts.map_or_else(|| shell_function(syntax, input.text, span), |it| it.symbol_at(span).map(str::to_owned))
        };
        Ok(spans
            .into_iter()
            .map(|span| Match { span, symbol: symbol(span), code: input.code(span), ..Match::default() })
            .collect())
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
