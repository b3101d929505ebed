//! Which of a file's names are worth resolving, and which definitions they lead to.

use std::rc::Rc;
use std::sync::Arc;

use super::Callees;
use crate::analysis::{Graph, Value};
use crate::check::flow::summary::root_of;
use crate::check::linker::CONSTRUCTORS;
use crate::check::names::{NameSet, last_segment};
use crate::check::vocabulary::word;
use crate::lang::Language;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{FunctionId, Node, NodeId};
use crate::lang::outline::{CALL, Meaning, Outline, Reference};
use crate::modules::{Place, distinct};

/// So many classes up are a receiver's bases looked for.
const MOST_BASES: usize = 4;

impl Callees<'_> {
    /// Whether the value goes by the name of something announced, or ends in one of the rule's names: `util.fs.writeFile`.
    pub(super) fn has_word(&self, graph: &Graph, value: Value) -> bool {
        let is_word = |name: &str| !self.words.is_empty() && self.words.contains(&word(name));
        // A serializer or a write is always called, but a plain flow's source may be read.
        let may_be_of_rule = !self.writes_files || graph.tree.call_of(value.node).is_some();
        // `Renamed::create`, where another file has given the type or the module that name.
        let is_under_word =
            |name: &str| name.split('.').any(is_word) && self.filters.names.may_end_in(last_segment(name));
        let is_named = |name: &String| {
            is_word(last_segment(name)) || (may_be_of_rule && (self.is_passed_on(name) || is_under_word(name)))
        };
        // `writer(path)(text)`.
        let is_made = || {
            let is_maker = |it: &String| it.strip_suffix(CALL).is_some_and(|it| is_word(last_segment(it)));
            graph.tree.call_of(value.node).is_some() && graph.names(value).through_calls.iter().any(is_maker)
        };
        match graph.node(value) {
            Node::Parameter { function, index } => {
                let parameter = graph.tree.facts.function(function).parameters[index];
                parameter.type_name.is_some_and(is_word)
                    || parameter.declared.is_some_and(|it| self.has_word(graph, Value::of(it)))
            }
            Node::Member { name, .. } | Node::Variable { name, .. } if is_word(name) => true,
            Node::Member { .. } | Node::Variable { .. } if !may_be_of_rule => false,
            Node::Member { name, .. }
                if (self.words.is_empty() && graph.plain_member_name(value).is_some()
                    || graph.certain_member_name(value).is_some())
                    && !self.filters.names.may_end_in(name) =>
            {
                false
            }
            Node::Member { .. } | Node::Variable { .. } | Node::Element { .. } | Node::Import(_) => {
                graph.names(value).list.iter().any(is_named) || is_made()
            }
            Node::Call { .. } => is_made(),
            Node::Instance(class) if !self.writes_files => graph.tree.facts.ancestry(class).skip(1).any(is_word),
            _ => false,
        }
    }

    /// Whether the member may be one of the rule's names, though its object does not show it: `log.info` after another
    /// file's `log = pino()`, `db.user.wipe` after its `db = new Client()`, or `this.rows.wipe` for `db.js#Rows.wipe`.
    pub(super) fn may_be_held(&self, graph: &Graph, node: NodeId) -> bool {
        let (names, value) = (&self.filters.names, graph.named_by(Value::of(node)));
        let Node::Member { object, name } = graph.node(value) else { return false };
        let is_reached = || {
            let written = graph.tree.facts.written_name(object).map(|it| format!("{it}.{name}"));
            let ends_alike = |it: &String| names.has_last_two(it) && !names.has_name(it);
            // In Go a field has its struct's name too: `net/http.Request.URL`.
            ((value.node != node || graph.tree.facts.language == Language::Go) && names.has_made_method(name))
                || written.iter().chain(&graph.names(value).list).any(ends_alike)
        };
        names.may_end_in(name) && (names.may_be_defined_as(name) || (!self.writes_files && is_reached()))
    }

    fn is_passed_on(&self, name: &str) -> bool {
        let known = self.passed_on.borrow().get(name).copied();
        known.unwrap_or_else(|| {
            *self.passed_on.borrow_mut().entry(name.to_owned()).or_insert(self.filters.names.is_passed_on_as(name))
        })
    }

    /// Whether the node is in a definition that is among `names` as `path#symbol`.
    pub fn is_within(&self, graph: &Graph, node: NodeId, names: &NameSet) -> bool {
        let symbol = || graph.tree.facts.symbol_at(graph.tree.facts.span(node));
        let own = names.has_any_path().then(symbol).flatten();
        own.is_some_and(|it| names.covers(&format!("{}#{it}", self.linker.around.relative(&self.file))))
    }

    /// The symbols of the functions that the call is known to run; none if one of them is in this file.
    pub fn far_functions(&self, graph: &Graph, call: NodeId) -> Vec<String> {
        let far_symbol = |place: &Place| {
            let Place::Definition(unit, index, rest) = place else { return None };
            let function = Some(&unit.outline.definitions[*index])
                .filter(|it| it.is_function && !it.is_type && rest.is_empty())?;
            Some((unit.path != self.file && !is_of_protocol(&unit.outline, *index)).then(|| function.symbol.clone()))
        };
        self.places(graph, graph.named_by(Value::of(call)))
            .iter()
            .filter_map(far_symbol)
            .collect::<Option<_>>()
            .unwrap_or_default()
    }

    /// Whether a base or a trait in another file has the method too, so that a value of that type may run this one.
    pub(super) fn overrides(&self, graph: &Graph, method: FunctionId) -> bool {
        let (facts, method) = (&graph.tree.facts, graph.tree.facts.function(method));
        let (Some(owner), Some(name), Some(unit)) = (method.owner, method.name, self.linker.unit()) else {
            return true;
        };
        let scope = unit.outline.scope_at(facts.span(method.node));
        facts.ancestry(owner).skip(1).filter(|it| !facts.types.contains_key(it)).any(|base| {
            let bases = self.linker.resolve(Reference::local(base.split('.')), scope, true);
            let has_it = |it: &Place| matches!(it, Place::Definition(.., rest) if rest.is_empty());
            bases.iter().any(|it| matches!(it, Place::Unseen(_) | Place::Unresolved(_)))
                || self.linker.members(&bases, name).iter().any(has_it)
        })
    }

    /// Whether it asks the library's file or temporary folder where it is: `out.Name()`, `scratch.path()`.
    pub(super) fn is_of_a_file(&self, graph: &Graph, call: NodeId) -> bool {
        let Some((receiver, "Name" | "path")) = graph.method(Value::of(call)) else { return false };
        let is_maker = |name: &String| {
            self.filters.relayed.has_name(name) || name.starts_with("tempfile.") || name.ends_with(".CreateTemp")
        };
        let origins = graph.origins(receiver);
        !origins.is_empty() && origins.iter().all(|&it| graph.call_names(it).list.iter().any(is_maker))
    }

    pub(super) fn places(&self, graph: &Graph, value: Value) -> Rc<[Place]> {
        let known = self.places.borrow().get(&value.node).cloned();
        known.unwrap_or_else(|| {
            // In `x = x.next()` the question comes back, and this answer is the whole one.
            let found = self.resolved(graph, value).into();
            self.places.borrow_mut().insert(value.node, Rc::clone(&found));
            found
        })
    }

    fn resolved(&self, graph: &Graph, value: Value) -> Vec<Place> {
        // `deps.put || put` is injected.
        let names = graph.names(value);
        if names.list.len() > 1
            && !names.undeclared.is_empty()
            && graph.tree.facts.language.profile().calls.receivers_are_injected
        {
            return Vec::new();
        }
        let mut places = self.linker.places(graph, value, true);
        if places.is_empty() {
            places = self.linker.of_results(graph, value, &|maker| self.places(graph, maker));
        }
        // A method's receiver has what the constructors of its bases put in it.
        if matches!(graph.node(value), Node::Instance(_)) && graph.tree.facts.has_role(value.node, Role::Receiver) {
            let (mut classes, mut bases) = (places, Vec::new());
            for _ in 0..MOST_BASES {
                classes = distinct(classes.iter().flat_map(|it| self.linker.likes(it)).collect());
                bases.extend_from_slice(&classes);
            }
            places = bases;
        }
        if matches!(graph.node(value), Node::Parameter { .. }) {
            for place in &mut places {
                if let Place::Definition(.., rest) = place {
                    rest.clear();
                }
            }
        }
        // A class stands for its constructor, which may be a base's in a third file.
        let is_class = |it: &&Place| matches!(it, Place::Definition(unit, index, _) if !unit.outline.definitions[*index].is_function);
        for class in places
            .iter()
            .filter(is_class)
            .filter(|_| graph.tree.call_of(value.node).is_some())
            .cloned()
            .collect::<Vec<_>>()
        {
            let constructors = CONSTRUCTORS.iter().flat_map(|it| self.linker.members(std::slice::from_ref(&class), it));
            for constructor in constructors.filter(|it| it.key().1 != class.key().1) {
                let Place::Definition(unit, index, _) = constructor else { continue };
                let definitions = &unit.outline.definitions;
                let base = definitions.iter().position(|it| it.symbol == root_of(&definitions[index].symbol));
                places.extend(base.map(|it| Place::Definition(Arc::clone(&unit), it, String::new())));
            }
        }
        distinct(places)
    }
}

/// Any class that has the methods of a Python `Protocol` is of that type, and need not say so.
fn is_of_protocol(outline: &Outline, method: usize) -> bool {
    let classes = outline.scopes[0].names.get(root_of(&outline.definitions[method].symbol)).into_iter().flatten();
    let mut bases = classes.flat_map(|it| match it {
        Meaning::Definition(class) => &outline.definitions[*class].like[..],
        _ => &[],
    });
    bases.any(|it| it.path.last().is_some_and(|it| it == "Protocol"))
}
