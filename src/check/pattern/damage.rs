//! Whether a parse error could hide a match. tree-sitter's grammars reject some valid code, most of it types.

use tree_sitter::Node;

use crate::base::span::Span;
use crate::check::trigger::Prefilter;

/// The first error whose statement holds the pattern's words outside the matches that were found.
pub(super) fn hiding_place(root: Node, text: &str, matches: &[Span], prefilter: &Prefilter) -> Option<Span> {
    let mut pending = vec![(root, root)];
    let mut judged = None;
    while let Some((node, statement)) = pending.pop().filter(|_| root.has_error()) {
        if !node.is_error() && !node.is_missing() {
            let damaged: Vec<_> = node.children(&mut node.walk()).filter(Node::has_error).collect();
            pending
                .extend(damaged.into_iter().rev().map(|child| (child, if is_block(node) { child } else { statement })));
        } else if judged.replace(statement) != Some(statement)
            && prefilter.passes(doubtful_text(statement, text, matches).as_bytes())
        {
            return Some(Span::new(node.start_byte(), node.start_byte()));
        }
    }
    None
}

fn is_block(node: Node) -> bool {
    node.kind().ends_with("block")
        || node.kind().ends_with("_body")
        || matches!(
            node.kind(),
            "program"
                | "module"
                | "source_file"
                | "statement_list"
                | "declaration_list"
                | "object_type"
                | "compound_statement"
        )
}

/// The statement's text, less its matches and the blocks and comments in it that parsed well.
fn doubtful_text(statement: Node, text: &str, matches: &[Span]) -> String {
    let mut doubtful = String::new();
    let mut pending = vec![statement];
    while let Some(node) = pending.pop() {
        let span = Span::from(node.byte_range());
        let is_sound = !node.has_error() && (is_block(node) || node.kind() == "comment");
        if is_sound || matches.binary_search(&span).is_ok() {
            continue;
        }
        // An error may hold text that belongs to none of its children.
        let mut start = node.start_byte();
        for child in node.children(&mut node.walk()) {
            doubtful.extend([Span::new(start, child.start_byte()).of(text), " "]);
            start = child.end_byte();
            pending.push(child);
        }
        doubtful.extend([Span::new(start, node.end_byte()).of(text), " "]);
    }
    doubtful
}
