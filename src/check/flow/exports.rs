//! Finds a file's definitions, as its outline names them, in its facts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::summary::root_of;
use crate::analysis::{Graph, Value};
use crate::check::linker::CONSTRUCTORS;
use crate::check::taint::Subject;
use crate::lang::facts::{FunctionId, Node, NodeId};
use crate::lang::outline::Owners;
use crate::lang::outline::{CALL, DEFAULT, Definition, Outline};

/// A variable that is assigned more often is no constant.
const MOST_LATER_VALUES: usize = 4;

#[derive(Clone)]
pub struct Export<'a> {
    pub symbol: String,
    pub subject: Subject<'a>,
    /// The values that it has, or that calling it gives.
    pub results: Vec<Value>,
    /// Its head, for a diagnostic to point at.
    pub node: NodeId,
}

impl Export<'_> {
    /// The code that runs when it is called.
    pub fn function(&self) -> Option<FunctionId> {
        self.subject.function()
    }
}

pub struct Exports<'g, 'a> {
    graph: &'g Graph<'g, 'a>,
    pub all: Vec<Export<'a>>,
    by_symbol: FxHashMap<String, Vec<usize>>,
    functions: FxHashSet<FunctionId>,
}

impl<'g, 'a> Exports<'g, 'a> {
    pub fn new(graph: &'g Graph<'g, 'a>, outline: Option<&Outline>) -> Self {
        let (tree, facts) = (graph.tree, &graph.tree.facts);
        let mut this =
            Self { graph, all: Vec::new(), by_symbol: FxHashMap::default(), functions: FxHashSet::default() };
        let Some(outline) = outline else { return this };
        let (owners, mut values, mut classes) = (Owners::new(outline), FxHashMap::default(), FxHashMap::default());
        for node in tree.nodes() {
            let is_top = tree.function_of(node).is_none();
            let mut note = |name: Option<&'a str>, place, value| {
                values.entry(name.unwrap_or_default()).or_insert_with(Vec::new).push((place, value))
            };
            match facts.node(node) {
                Node::Function(function) => {
                    let around = owners.at_end_of(facts.span(node));
                    around.into_iter().for_each(|it| this.add_function(&outline.definitions[it], function));
                }
                Node::Assign { target, value } if is_top => note(facts.written_name(target), target, value),
                Node::Record { fields, .. } if is_top => fields.iter().for_each(|it| note(it.name, it.value, it.value)),
                Node::Instance(class) => _ = classes.entry(class).or_insert(node),
                _ => {}
            }
        }
        for definition @ Definition { symbol, span, .. } in outline.definitions.iter().filter(|it| !it.is_function) {
            let name = symbol.rsplit('.').next().unwrap_or_default();
            if let Some((&class, &node)) = classes.get_key_value(name).filter(|(it, _)| facts.types.contains_key(**it))
            {
                this.add_class(definition, class, node);
                continue;
            }
            let given = values.get(name).into_iter().flatten();
            // `export let token;` gets its value further down.
            let later = || given.clone().find(|it| name == symbol && matches!(facts.node(it.0), Node::Variable { .. }));
            if let Some(&(place, value)) =
                given.clone().find(|(_, value)| span.contains(facts.span(*value))).or_else(later)
            {
                this.add_value(symbol, place, value);
            } else if symbol == DEFAULT {
                // `export default load()` gives its value no name.
                let is_within = |it: &NodeId| span.contains(facts.span(*it)) && tree.function_of(*it).is_none();
                let whole = tree
                    .nodes()
                    .filter(is_within)
                    .find(|&it| !tree.parent(it).is_some_and(|it| is_within(&it) && it != facts.root));
                whole.into_iter().for_each(|it| this.add_value(symbol, it, it));
            }
        }
        this
    }

    fn add(&mut self, symbol: String, subject: Subject<'a>, results: Vec<Value>, node: NodeId) {
        self.by_symbol.entry(symbol.clone()).or_default().push(self.all.len());
        self.all.push(Export { symbol, subject, results, node });
    }

    fn add_callable(&mut self, symbol: String, function: FunctionId) {
        let tree = self.graph.tree;
        // Of several results, the first is the one that matters: `return file, nil`.
        let first = |&node: &NodeId| {
            let list = if let Node::Block(&[only]) = tree.facts.node(node) { only } else { node };
            if let Node::List(&[first, ..]) = tree.facts.node(list) { first } else { node }
        };
        let results = tree.results(function).iter().map(first).map(Value::of).collect();
        self.functions.insert(function);
        self.add(symbol, Subject::Function(function), results, tree.facts.function(function).node);
    }

    /// Also a function within the definition, which callers get from an object or as a result: `makeStore().save`.
    fn add_function(&mut self, Definition { symbol, is_function, .. }: &Definition, function: FunctionId) {
        let (tree, own) = (self.graph.tree, self.graph.tree.facts.function(function));
        let depth = tree.functions_around(own.node).count();
        let is_member = || tree.parent(own.node).is_some_and(|it| matches!(tree.facts.node(it), Node::Record { .. }));
        let is_result =
            |outer| tree.results(outer).iter().any(|&it| self.graph.functions(Value::of(it)).contains(&function));
        // As `{ save }`, or `{ write: save }`.
        let keys = |outer| {
            let (graph, results) = (self.graph, tree.results(outer).iter().copied().map(Value::of));
            let is_it = |it: Value| graph.functions(it).contains(&function);
            let fields = |it: Value| match graph.node(it) {
                Node::Record { fields, .. } => {
                    Vec::from_iter(fields.iter().filter(|field| is_it(it.beside(field.value))).filter_map(|it| it.name))
                }
                _ => Vec::new(),
            };
            let is_listed = |name: &&str| results.clone().flat_map(|it| graph.members_of(it, name)).any(is_it);
            let listed = own.name.filter(is_listed).map(|it| vec![it]);
            listed.unwrap_or_else(|| results.clone().flat_map(fields).collect())
        };
        match (depth, own.name, tree.function_of(own.node)) {
            (0, ..) if *is_function => self.add_callable(symbol.clone(), function),
            (0, Some(name), _) if is_member() => self.add_callable(format!("{symbol}.{name}"), function),
            (1, _, Some(outer)) if is_result(outer) => self.add_callable(format!("{symbol}{CALL}"), function),
            (1, Some(_), Some(outer)) => {
                keys(outer).into_iter().for_each(|key| self.add_callable(format!("{symbol}.{key}"), function))
            }
            _ => {}
        }
    }

    fn add_class(&mut self, definition: &Definition, class: &'a str, node: NodeId) {
        let bases = self.graph.tree.facts.types.get(class).into_iter().flat_map(|it| &it.bases);
        let symbols = [definition.symbol.as_str()].into_iter().chain(bases.copied());
        let mut constructors = symbols.flat_map(|it| CONSTRUCTORS.map(|name| format!("{it}.{name}")));
        let constructor = constructors.find_map(|it| self.all[*self.by_symbol.get(&it)?.first()?].function());
        let head = constructor.map_or(node, |it| self.graph.tree.facts.function(it).node);
        // In `with Locked(path) as file` the call stands for what `__enter__` gives.
        let entered = self.by_symbol.get(&format!("{}.__enter__", definition.symbol)).into_iter().flatten();
        let results =
            [Value::of(node)].into_iter().chain(entered.flat_map(|&it| self.all[it].results.clone())).collect();
        self.add(definition.symbol.clone(), Subject::Class(class, constructor), results, head);
    }

    /// A constant may be a function that was made for it: `export const save = saver("state")`.
    fn add_value(&mut self, symbol: &str, place: NodeId, value: NodeId) {
        match &self.graph.functions(Value::of(value))[..] {
            // Of those that do as much, the last to be added stands for all.
            several @ [_, ..] => several.iter().rev().for_each(|&it| self.add_callable(symbol.to_owned(), it)),
            [] => {
                // It may be set later, as by Go's `init`.
                let tree = self.graph.tree;
                let later = tree
                    .place(place)
                    .into_iter()
                    .flat_map(|it| tree.assignments_to(it))
                    .filter(|it| tree.function_of(**it).is_some());
                let later = Some(Vec::from_iter(later.copied())).filter(|it| it.len() <= MOST_LATER_VALUES);
                let results = [value].into_iter().chain(later.unwrap_or_default()).map(Value::of).collect();
                self.add(symbol.to_owned(), Subject::Value(place, Vec::new()), results, value)
            }
        }
    }

    pub fn has_function(&self, function: FunctionId) -> bool {
        self.functions.contains(&function)
    }

    /// The one value that it has, if nothing in its file changes that. Of a class's members, which an instance or a subclass may
    /// hide, only those in capitals count: `Mode.APPEND`.
    pub fn constant(&self, export: &Export) -> Option<Value> {
        let (tree, root) = (self.graph.tree, root_of(&export.symbol));
        let is_fixed = |it: &Export| match it.subject {
            Subject::Value(node, _) => tree
                .place(node)
                .is_none_or(|it| tree.assignments_to(it).len() <= 1 && tree.assignments_into(it).is_empty()),
            Subject::Class(..) => export.symbol.split('.').nth(1).is_some_and(|it| !it.contains(char::is_lowercase)),
            Subject::Function(_) | Subject::Part => false,
        };
        let ([only], [_]) = (&export.results[..], &self.named(&export.symbol)[..]) else { return None };
        (is_fixed(export) && self.named(root).iter().all(is_fixed)).then_some(*only)
    }

    /// What a key's symbol stands for: a definition, or else a member of the nearest one.
    pub fn named(&self, symbol: &str) -> Vec<Export<'a>> {
        let exact = |symbol| self.by_symbol.get(symbol).into_iter().flatten().map(|&it| self.all[it].clone());
        let (found, graph) = (Vec::from_iter(exact(symbol)), self.graph);
        let Some((start, name)) = symbol.rsplit_once('.').filter(|_| found.is_empty()) else { return found };
        let member = |outer: Export<'a>| {
            let results: Vec<_> = outer.results.iter().flat_map(|&it| graph.members_of(it, name)).collect();
            let subject = match outer.subject {
                Subject::Value(place, members) => Subject::Value(place, [members, vec![graph.keep(name)]].concat()),
                _ => Subject::Part,
            };
            Export {
                symbol: symbol.to_owned(),
                subject,
                node: results.first().map_or(outer.node, |it| it.node),
                results,
            }
        };
        self.named(start).into_iter().map(member).collect()
    }
}
