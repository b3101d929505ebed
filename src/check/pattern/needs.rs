//! What a file must hold for a pattern to match in it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ast_grep_core::matcher::PatternNode;
use ast_grep_core::meta_var::MetaVariable;
use ast_grep_core::tree_sitter::LanguageExt;

use crate::check::trigger::{Role, Trigger};
use crate::check::vocabulary::is_word_byte;
use crate::lang::syntax::Grammar;

/// A comment of any of the languages. Rust's nest, so a block may end at any `*/`.
const COMMENT: &str = r"/\*.*\*/|(?://|#|--)[^\n]*";

struct Needs<'p> {
    grammar: tree_sitter::Language,
    /// Each with whether it is a whole identifier.
    tokens: Vec<(&'p str, bool)>,
    /// Words with at most a dot between them: `new Function`, `process.exit`.
    neighbours: Vec<[&'p str; 2]>,
    /// The names of the single nodes that it captures.
    captures: Vec<&'p str>,
}

/// `constraints` has what each constrained capture needs.
pub(super) fn trigger(pattern: &PatternNode, grammar: Grammar, constraints: &BTreeMap<String, Trigger>) -> Trigger {
    let mut needs =
        Needs { grammar: grammar.get_ts_language(), tokens: Vec::new(), neighbours: Vec::new(), captures: Vec::new() };
    needs.collect(pattern, None);
    needs.tokens.sort_by_key(|(text, _)| Reverse(text.len()));
    let word = |&(text, is_identifier): &(&str, bool)| match is_identifier {
        true => Trigger::word(text, Role::Any),
        false => Trigger::of_texts(vec![text]),
    };
    let constrained = needs.captures.iter().filter_map(|&it| constraints.get(it)).cloned();
    let shapes = needs.neighbours.iter().map(|&it| needs.shape(it));
    Trigger::All(needs.tokens.iter().map(word).chain(constrained).chain(shapes).collect())
}

impl<'p> Needs<'p> {
    /// `before` is the word that the node comes right after. Returns the one that the next node does.
    fn collect(&mut self, node: &'p PatternNode, mut before: Option<&'p str>) -> Option<&'p str> {
        match node {
            PatternNode::Terminal { text, is_named, kind_id } => {
                let is_word = !text.is_empty() && text.bytes().all(is_word_byte);
                let is_identifier =
                    is_word && self.grammar.node_kind_for_id(*kind_id).is_some_and(|it| it.ends_with("identifier"));
                self.tokens.push((text, is_identifier));
                self.neighbours.extend(before.filter(|_| is_identifier).map(|it| [it, text.as_str()]));
                if is_identifier || (is_word && !is_named) {
                    return Some(text);
                }
                return before.filter(|_| !is_named && matches!(text.as_str(), "." | "::"));
            }
            PatternNode::MetaVar { meta_var: MetaVariable::Capture(name, _) } => self.captures.push(name),
            PatternNode::MetaVar { .. } => {}
            PatternNode::Internal { children, .. } => {
                // Keywords and punctuation right after `$$$` need not be there: `import $$$ from 'kit'` matches `import 'kit'`.
                let mut is_optional = false;
                for child in children {
                    if !(is_optional && matches!(child, PatternNode::Terminal { is_named: false, .. })) {
                        before = self.collect(child, before);
                        is_optional = matches!(
                            child,
                            PatternNode::MetaVar { meta_var: MetaVariable::Multiple | MetaVariable::MultiCapture(_) }
                        );
                    }
                }
            }
        }
        // A match may have more at the end of a node than the pattern has: `new A` matches `new A(b)`.
        None
    }

    /// Between two tokens of a pattern, a match may have comments and any unnamed nodes: punctuation and keywords.
    fn shape(&self, [first, second]: [&str; 2]) -> Trigger {
        let kinds = (0..=u16::MAX).take(self.grammar.node_kind_count());
        let unnamed = kinds.filter(|&it| self.grammar.node_kind_is_visible(it) && !self.grammar.node_kind_is_named(it));
        let spellings = unnamed.filter_map(|it| self.grammar.node_kind_for_id(it));
        let words = spellings.flat_map(|it| it.split(|c| !u8::try_from(c).is_ok_and(is_word_byte)));
        let keywords = Vec::from_iter(words.filter(|it| !it.is_empty())).join("|");
        Trigger::Shape(format!(r"(?s-u){first}(?:\W|{keywords}|{COMMENT})*{second}"))
    }
}
