//! A result's identity, which comes from the source at its region and from nothing that the tool says.

use crate::check::Input;
use crate::lang::facts::{Node, NodeId};
use crate::lang::graph::Tree;
use crate::location::Document;
use crate::text::{Span, clip, one_line};

const MOST_CHARACTERS: usize = 400;

pub struct Identifier<'i, 'a> {
    input: &'i Input<'a>,
    /// The nodes that give a bare name or operator its meaning, by where they start.
    wholes: Vec<(Span, NodeId)>,
}

impl<'i, 'a> Identifier<'i, 'a> {
    pub fn new(input: &'i Input<'a>) -> Self {
        let is_whole = |tree: &Tree, node| {
            matches!(tree.facts.node(node), Node::Call { .. } | Node::Opaque([_, ..]) | Node::Concat(_))
        };
        let nodes = input
            .tree()
            .into_iter()
            .flat_map(|tree| tree.nodes().filter(move |&it| is_whole(tree, it)).map(|it| (tree.facts.span(it), it)));
        let mut wholes: Vec<_> = nodes.collect();
        wholes.sort_by_key(|(span, _)| (span.start, u32::MAX - span.end));
        Self { input, wholes }
    }

    /// The symbol and the code.
    pub fn identify(&self, document: &Document, region: Span) -> (Option<String>, String) {
        let text = &document.text;
        let line = || document.line(document.line_at(region.range().start)).map_or(region, Span::from);
        let span = if region.of(text).trim().is_empty() { line() } else { region };
        let span = Span::new(span.range().end - span.of(text).trim_start().len(), span.range().end);
        let tokens = self.input.language.map(|_| self.input.code(self.widened(span))).filter(|code| !code.is_empty());
        let code = tokens.unwrap_or_else(|| one_line(span.of(text)));
        (
            self.input.tree().ok().and_then(|tree| tree.facts.symbol_at(span)).map(str::to_owned),
            clip(&code, MOST_CHARACTERS).into_owned(),
        )
    }

    /// Linters often mark only `console.log` or `==`. With its call or operands, a swap for another one shows.
    fn widened(&self, span: Span) -> Span {
        let Ok(tree) = self.input.tree() else { return span };
        let is_operator = !span.of(self.input.text).contains(char::is_alphanumeric);
        let earlier = &self.wholes[..self.wholes.partition_point(|(whole, _)| whole.start <= span.start)];
        let around = earlier.iter().rev().take(64).find(|(whole, _)| whole.contains(span));
        let is_meant = |&&(_, node): &&(Span, NodeId)| match tree.facts.node(node) {
            Node::Call { callee, .. } => tree.facts.span(callee).end == span.end,
            _ => is_operator,
        };
        around.filter(is_meant).map_or(span, |&(whole, _)| whole)
    }
}
