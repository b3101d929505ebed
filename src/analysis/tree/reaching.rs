//! Which assignments a read can see: the last one before it, on each path that leads there.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::{Place, Tree};
use crate::lang::facts::{Node, NodeId};

/// A read that more assignments reach is crowded. If all to its place are alike, it is taken to see them all.
const MOST_REACHING: usize = 64;

#[derive(Default)]
pub struct Reaching<'t> {
    pub assignments: Cow<'t, [NodeId]>,
    /// Whether every path through the read's own function passes one of them.
    pub is_certain: bool,
}

impl<'a> Tree<'a> {
    /// The places with very many assignments, each of a literal or else each of one outside function's result, as in
    /// generated code. Were they mixed, a later `x = "done"` would hide that `x` is a module here.
    pub(super) fn find_uniform_places(&self) -> FxHashSet<Place<'a>> {
        let sort_of = |value: NodeId| match self.facts.node(value) {
            Node::Call { callee, .. } => self.outside_name(callee),
            Node::Text(_) | Node::Constant(_) => Some(Vec::new()),
            _ => None,
        };
        let is_uniform = |all: &[NodeId]| {
            let value = |&it: &NodeId| if let Node::Assign { value, .. } = self.facts.node(it) { value } else { it };
            let mut sorts =
                all.iter().map(value).filter(|&it| !matches!(self.facts.node(it), Node::Nothing)).map(sort_of);
            sorts.next().flatten().is_some_and(|first| sorts.all(|it| it.as_ref() == Some(&first)))
        };
        let crowded = self.assignments.iter().filter(|(_, all)| all.len() > MOST_REACHING && is_uniform(all));
        crowded.map(|(place, _)| *place).collect()
    }

    /// The segments of a dotted name, last first, if none is the name of one of the file's functions.
    fn outside_name(&self, node: NodeId) -> Option<Vec<&'a str>> {
        let object =
            |&it: &NodeId| if let Node::Member { object, .. } = self.facts.node(it) { Some(object) } else { None };
        let segment = |it| self.facts.written_name(it).filter(|name| !self.mentions.contains_key(name));
        std::iter::successors(Some(node), object).map(segment).collect()
    }

    /// Without any, no read is crowded.
    pub fn has_uniform_places(&self) -> bool {
        !self.uniform_places.is_empty()
    }

    /// The place of a crowded read of a variable, or of a member of one that is never assigned. All these hold the same.
    pub fn crowded_place(&self, read: NodeId) -> Option<Place<'a>> {
        let place = self.place(read)?;
        let variable = match self.facts.node(read) {
            Node::Member { .. } if self.assignments.contains_key(&place) => return None,
            Node::Member { object, .. } => object,
            _ => read,
        };
        self.place(variable).filter(|it| self.uniform_places.contains(it))?;
        let seen = self.reaching(variable).assignments;
        (seen.len() > MOST_REACHING && matches!(seen, Cow::Borrowed(_))).then_some(place)
    }

    pub fn reaching(&self, read: NodeId) -> Reaching<'_> {
        let Some(all) = self.place(read).and_then(|place| self.assignments.get(&place)) else {
            return Reaching::default();
        };
        // An import holds for its whole module, so with several for one name, any of them may.
        let are_imports = || {
            self.facts.language.profile().names.functions_are_paths
                && all.iter().all(|&it| self.facts.import_around(self.facts.span(it)).is_some())
        };
        if matches!(self.facts.node(read), Node::Variable { .. }) && (all.len() == 1 || are_imports()) {
            return Reaching { assignments: all[..].into(), is_certain: true };
        }
        let is_uniform = self.place(read).is_some_and(|it| self.uniform_places.contains(&it));
        let most = if is_uniform { MOST_REACHING } else { usize::MAX };
        let mut search = Search { tree: self, all, most, found: Vec::new() };
        let mut closure = None;
        let mut current = read;
        let mut is_certain = false;
        while let Some(parent) = self.parent(current) {
            match self.facts.node(parent) {
                Node::Function(_) => closure = Some(parent),
                Node::Branch(_) => {}
                Node::Loop(body) => drop(search.through(body)),
                // A handler may run after any part of the body.
                Node::Try { body, .. } if current != body => search.found.extend(self.within(body, all)),
                _ => is_certain = search.backward(parent, Some(current)),
            }
            if search.found.len() > most {
                return Reaching { assignments: all[..].into(), is_certain: false };
            }
            if is_certain {
                break;
            }
            current = parent;
        }
        let mut assignments = search.found;
        // A function may be called at any later time, and a hoisted name may be read before its line.
        if let Some(closure) = closure {
            assignments
                .extend(all.iter().filter(|&&it| self.starts_before(closure, it) && !self.contains(closure, it)));
        }
        if assignments.is_empty() && matches!(self.facts.node(read), Node::Variable { .. }) {
            assignments.extend(all.iter().filter(|&&it| !self.contains(it, read)));
        }
        Reaching { assignments: assignments.into(), is_certain: is_certain && closure.is_none() }
    }

    /// Whether the node always ends in a `return` or a `throw`.
    pub fn leaves(&self, id: NodeId) -> bool {
        match self.facts.node(id) {
            Node::Return(_) | Node::Throw(_) => true,
            Node::Block(steps) => steps.iter().rev().take(2).any(|&step| self.leaves(step)),
            Node::Branch(arms) => arms.iter().all(|&arm| self.leaves(arm)),
            _ => false,
        }
    }
}

/// A walk against running order that visits only the nodes which assign one place.
struct Search<'t, 'a> {
    tree: &'t Tree<'a>,
    all: &'t [NodeId],
    /// It gives up once it has found more.
    most: usize,
    found: Vec<NodeId>,
}

impl Search<'_, '_> {
    /// Collects the assignments that survive `id`, and says whether no earlier one does.
    fn through(&mut self, id: NodeId) -> bool {
        if self.tree.leaves(id) {
            return true;
        }
        let inside = self.tree.within(id, self.all);
        let Some(&first) = inside.first() else { return false };
        match self.tree.facts.node(id) {
            _ if first == id => {
                self.found.push(id);
                true
            }
            Node::Function(_) => {
                self.found.extend(inside);
                false
            }
            Node::Loop(body) => {
                self.through(body);
                false
            }
            Node::Branch(arms) => self.through_each(arms),
            Node::Try { body, handlers } => self.through(body) & self.through_each(handlers),
            _ => self.backward(id, None),
        }
    }

    fn through_each(&mut self, arms: &[NodeId]) -> bool {
        arms.iter().filter(|&&arm| !self.through(arm)).count() == 0
    }

    /// Goes through the children of `parent`, last first, starting before the child `end`.
    fn backward(&mut self, parent: NodeId, mut end: Option<NodeId>) -> bool {
        let tree = self.tree;
        let inside = tree.within(parent, self.all);
        loop {
            let before = inside.partition_point(|&it| end.is_none_or(|end| tree.starts_before(it, end)));
            let Some(&nearest) = inside[..before].last().filter(|&&it| it != parent) else { return false };
            let mut ancestors = tree.upward(nearest);
            let Some(child) = ancestors.find(|&id| tree.parent(id) == Some(parent)) else { return false };
            if self.found.len() > self.most || self.through(child) {
                return true;
            }
            end = Some(child);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::{Arena, Language};

    /// The numbers whose assignments reach the argument of `read(..)`.
    fn reaching(code: &str) -> String {
        let arena = Arena::default();
        let tree = Tree::new(Language::JavaScript.parse(&arena, "a.js", code, None).unwrap());
        let text = |node| tree.facts.span(node).of(code);
        let call = tree.calls.iter().find(|&&call| text(call).starts_with("read(")).unwrap();
        let Node::Call { arguments, .. } = tree.facts.node(*call) else { panic!() };
        let assigned =
            |assignment| if let Node::Assign { value, .. } = tree.facts.node(assignment) { text(value) } else { "?" };
        let numbers: std::collections::BTreeSet<_> =
            tree.reaching(arguments[0].value).assignments.iter().copied().map(assigned).collect();
        Vec::from_iter(numbers).join(" ")
    }

    #[test]
    fn a_read_sees_the_last_assignment_on_each_path() {
        let table = [
            ("let x = 1; x = 2; read(x); x = 3;", "2"),
            ("let x = 1; if (c) x = 2; read(x);", "1 2"),
            ("let x = 1; if (c) x = 2; else x = 3; read(x);", "2 3"),
            ("let x = 1; if (c) x = 2; else read(x);", "1"),
            ("let x = 1; if (c) { x = 2; throw e; } read(x);", "1"),
            ("let x = 1; while (c) { read(x); x = 2; }", "1 2"),
            ("let x = 1; while (c) x = 2; read(x);", "1 2"),
            ("let x = 1; try { x = 2; f(); x = 3; } catch { read(x); }", "1 2 3"),
            ("let x = 1; const later = () => read(x); x = 2;", "1 2"),
            ("let x = 1; { let x = 2; } read(x);", "1"),
            ("const o = {}; o.a = 1; o.b = 2; o.a = 3; read(o.a);", "3"),
        ];
        for (code, numbers) in table {
            assert_eq!(reaching(code), numbers, "{code}");
        }
    }

    #[test]
    fn a_crowded_read_sees_every_assignment_if_all_are_alike() {
        let code = |times, rest: &str| format!("let x; {} {rest}", "if (c) x = g(2);".repeat(times));
        assert!(!reaching(&code(MOST_REACHING - 1, "read(x); x = g(4);")).contains("g(4)"));
        assert!(reaching(&code(MOST_REACHING + 1, "read(x); x = g(4);")).contains("g(4)"));
        assert_eq!(reaching(&code(MOST_REACHING + 1, "x = g(3); read(x); x = g(4);")), "g(3)");
        for later in ["x = h(4);", "x = '4';", "x = g(4); function g(a) { return a }"] {
            assert!(!reaching(&code(MOST_REACHING + 1, &format!("read(x); {later}"))).contains('4'), "{later}");
        }
    }
}
