//! The patterns of `match`.

use ruff_python_ast::{Expr, Identifier, Pattern};

use super::{Lowering, span_of};
use crate::lang::builder::Temporary;
use crate::lang::facts::NodeId;
use crate::lang::facts::roles::Role;

impl Lowering<'_> {
    /// Gives each name in the pattern its part of `value`.
    pub(super) fn capture(&mut self, pattern: &Pattern, value: NodeId, steps: &mut Vec<NodeId>) {
        let (span, whole) = (span_of(pattern), self.facts.temporary(value, steps));
        match pattern {
            Pattern::MatchAs(it) => {
                self.name_whole(it.name.as_ref(), whole, steps);
                it.pattern.iter().for_each(|inner| self.capture_part(inner, whole, |_, all| all, steps));
            }
            Pattern::MatchStar(it) => self.name_whole(it.name.as_ref(), whole, steps),
            Pattern::MatchOr(it) => {
                it.patterns.iter().take(1).for_each(|first| self.capture_part(first, whole, |_, all| all, steps))
            }
            Pattern::MatchSequence(it) => {
                let star = it.patterns.iter().position(Pattern::is_match_star).unwrap_or(usize::MAX);
                for (index, inner) in it.patterns.iter().enumerate() {
                    let part = |this: &mut Self, all| {
                        let item = this.facts.element(all, (index < star).then_some(index));
                        if index < star { item } else { this.facts.mark(item, Role::From(star)) }
                    };
                    self.capture_part(inner, whole, part, steps);
                }
            }
            Pattern::MatchMapping(it) => {
                self.name_whole(it.rest.as_ref(), whole, steps);
                for (key, inner) in it.keys.iter().zip(&it.patterns) {
                    self.capture_part(inner, whole, |this, all| this.item_at(all, key), steps);
                }
            }
            Pattern::MatchClass(it) => {
                steps.push(self.expression(&it.cls));
                it.arguments.patterns.iter().for_each(|inner| self.capture_part(inner, whole, |_, all| all, steps));
                for keyword in &it.arguments.keywords {
                    self.capture_part(
                        &keyword.pattern,
                        whole,
                        |this, all| this.facts.member(span, all, this.source(&keyword.attr)),
                        steps,
                    );
                }
            }
            Pattern::MatchValue(it) => steps.push(self.expression(&it.value)),
            Pattern::MatchSingleton(_) => {}
        }
    }

    fn capture_part(
        &mut self,
        pattern: &Pattern,
        whole: Temporary,
        part: impl FnOnce(&mut Self, NodeId) -> NodeId,
        steps: &mut Vec<NodeId>,
    ) {
        let all = self.facts.read(whole);
        let part = part(self, all);
        self.capture(pattern, part, steps);
    }

    fn item_at(&mut self, all: NodeId, key: &Expr) -> NodeId {
        let lowered = self.expression(key);
        self.facts.subscript(span_of(key), all, lowered)
    }

    fn name_whole(&mut self, name: Option<&Identifier>, whole: Temporary, steps: &mut Vec<NodeId>) {
        if let Some(name) = name {
            let value = self.facts.read(whole);
            steps.push(self.define(span_of(name), self.source(name), value));
        }
    }
}
